"""Simulation from the app. It runs in a process of its own, so the fight never waits for it."""

import asyncio
import sys
from collections.abc import Sequence

from tracker.encounter import Encounter
from tracker.engine.fields import specs
from tracker.engine.questions import Choice
from tracker.engine.text import clean, read_int
from tracker.screens.drawing.spans import Spans, paragraph
from tracker.screens.pages.page import Action
from tracker.screens.pages.reader import ReaderPage

_NOTHING = "nothing"


class SimulationPage(ReaderPage):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__(f"Simulate {encounter.name}", lambda width: [])
        self._encounter = encounter
        self._fights, self._vary = 1000, ""
        self._child: asyncio.subprocess.Process | None = None

    def on_mount(self) -> None:
        self._start()

    def _start(self) -> None:
        self._show_progress(0, self._fights)
        self.run_worker(self._simulate(), exclusive=True)

    async def _simulate(self) -> None:
        arguments = ["--saved", "--progress", "--until-input-ends", "-n", str(self._fights)]
        arguments += ["--vary", self._vary] if self._vary else []
        child = self._child = await asyncio.create_subprocess_exec(
            *(
                sys.executable,
                "-P",
                "-m",
                "tracker",
                "simulate",
                *arguments,
                "--",
                self._encounter.name,
            ),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            assert child.stdout and child.stderr
            report, remarks = await asyncio.gather(child.stdout.read(), self._follow(child.stderr))
            await child.wait()
        finally:
            _interrupt(child)
        texts = [*report.decode(errors="replace").splitlines(), *remarks]
        self._child = None
        self.show(lambda width: [line for text in texts for line in _inked(text, width)])
        self.request_redraw()

    async def _follow(self, errors: asyncio.StreamReader) -> list[str]:
        """Show the lines that are progress, and keep the others."""
        remarks = []
        async for raw in errors:
            text = clean(raw.decode(errors="replace"))
            done, _, total = text.partition("/")
            if done.isdigit() and total.isdigit():
                self._show_progress(int(done), int(total))
            else:
                remarks.append(text)
        return remarks

    def _show_progress(self, done: int, total: int) -> None:
        def lines(width: int) -> list[Spans]:
            full = width * done // total
            text = f"Playing the fight out from here: {done:,} of {total:,}"
            return [[(text, "plain")], [], [("█" * full, "info"), ("░" * (width - full), "frame")]]

        self.show(lines)
        self.request_redraw()

    def _ask_fights(self) -> None:
        def chosen(text: str) -> None:
            self._fights = read_int(text, "The number of fights", 1)
            self._start()

        self.ask_text("How many fights?", str(self._fights), chosen)

    def _ask_vary(self) -> None:
        def chosen(text: str) -> None:
            self._vary = "" if text == _NOTHING else text
            self._start()

        tactics = ",".join(self._encounter.rules.tactics)
        choices = [Choice(f"tactic={tactics}", "tactic", detail=tactics)]
        for spec in specs(type(self._encounter.fight.options)).values():
            if values := ",".join(spec.choices):
                choices.append(Choice(f"{spec.name}={values}", spec.name, detail=values))
        self.ask_choice("Compare what, side by side?", [*choices, Choice(_NOTHING)], chosen)

    def actions(self) -> Sequence[Action]:
        child = self._child
        stop = [Action("s", "stop here", "", lambda: _interrupt(child))] if child else []
        again = [
            Action("n", "number of fights", "", self._ask_fights),
            Action("c", "compare", "", self._ask_vary),
        ]
        return [*stop, *again, *super().actions()]


def _inked(text: str, width: int) -> list[Spans]:
    words, block, bar = text.partition("█")
    if block and len(text) <= width:
        return [[(words, "plain"), (block + bar, "info")]]
    return paragraph(text, "plain", width)


def _interrupt(child: asyncio.subprocess.Process) -> None:
    """Windows cannot send it SIGINT. This way it also stops if the app is killed."""
    assert child.stdin
    child.stdin.close()
