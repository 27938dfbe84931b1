"""The app at a desk: press keys and read the screen, without a terminal."""

import asyncio

from textual import events

from tracker.screens.app import TrackerApp

NAMED = {
    "enter", "escape", "backspace", "tab", "up", "down", "left", "right", "pageup", "pagedown",
    "ctrl+p", "ctrl+u", "home", "end", "delete",
}  # fmt: skip


class Desk:
    def __init__(self, first, size=(80, 24), **options):
        self.app = TrackerApp(first, **options)
        self.pressed = 0
        self._loop = asyncio.new_event_loop()
        self._jobs = asyncio.Queue()
        self._task = self._loop.create_task(self._serve(size))
        self.settle()

    async def _serve(self, size):
        """Jobs run in this one task, since Textual keeps the running app in its context."""
        async with self.app.run_test(size=size) as self._pilot:
            while job := await self._jobs.get():
                work, done = job
                done.set_result(await work())

    def _run(self, work):
        done = self._loop.create_future()
        self._jobs.put_nowait((work, done))
        first = asyncio.wait([done, self._task], return_when=asyncio.FIRST_COMPLETED)
        self._loop.run_until_complete(first)
        return done.result() if done.done() else self._task.result()

    def close(self):
        self._jobs.put_nowait(None)
        self._loop.run_until_complete(self._task)
        self._loop.close()

    def settle(self):
        async def work():
            for _ in range(3):  # the key, the redraw that it asks for, and then any new layout
                await self._pilot.pause(0)
                await self._pilot.pause(0.001)

        self._run(work)

    def press(self, *keys):
        """Names such as `enter`, or text to type. All arrive in one burst."""
        for key in keys:
            for each in [key] if key in NAMED else key:
                self.app.post_message(events.Key(each, each if len(each) == 1 else None))
                self.pressed += 1
        self.settle()
        return self

    def command(self, *lines):
        for line in lines:
            self.press(":", line, "enter")
        return self

    def paste(self, text):
        self.app.post_message(events.Paste(text))
        self.settle()
        return self

    def drag(self, *spots):
        """With one spot of the screen, a click."""
        kinds = [events.MouseDown, *[events.MouseMove] * len(spots[1:]), events.MouseUp]
        for kind, (x, y) in zip(kinds, [*spots, spots[-1]], strict=True):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        self.settle()
        return self

    def find(self, text, after=""):
        """Where on the screen it first is, below any line with `after`."""
        lines = self.text.split("\n")
        first = next(y for y, line in enumerate(lines) if after in line) + bool(after)
        return next(
            (line.index(text), y) for y, line in enumerate(lines) if y >= first and text in line
        )

    def resize(self, width, height):
        self._run(lambda: self._pilot.resize_terminal(width, height))
        self.settle()
        return self

    def wait_for(self, text, gone=False):
        """For what another thread, process or timer brings."""
        for _ in range(3_000):
            if (text in self.text) != gone:
                return self
            self._run(lambda: self._pilot.pause(0.02))
        raise AssertionError(f"{text!r} never {'left' if gone else 'appeared in'}:\n{self.text}")

    @property
    def strips(self):
        async def work():
            return self.app.screen._compositor.render_strips()

        return self._run(work)

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def bar(self):
        return "\n".join(self.text.split("\n")[-4:])

    @property
    def encounter(self):
        return next(
            page.encounter for page in self.app.screen_stack[::-1] if hasattr(page, "encounter")
        )

    @property
    def board(self):
        return self.encounter.board().to_json()

    def unit(self, name):
        return {unit["name"]: unit for unit in self.board["units"]}[name]
