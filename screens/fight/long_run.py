"""A page that follows a shell command. That has its own process, so the fight never waits."""

import asyncio
import json
import sys
from collections.abc import Sequence
from typing import Any

from tracker.encounter import Encounter
from tracker.engine.text import clean
from tracker.screens.drawing.spans import Spans, clip, paragraph
from tracker.screens.pages.page import Action
from tracker.screens.pages.reader import ReaderPage

_LONGEST_NEWS = 2**24  # bytes in a line, which may name every unit


class LongRunPage(ReaderPage):
    verb: str

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(f"{self.verb.capitalize()} {encounter.name}", lambda width: [])
        self.encounter = encounter
        self.news: dict[str, Any] = {}  # the latest that the command has sent
        self._child: asyncio.subprocess.Process | None = None

    def options(self) -> list[str]:
        raise NotImplementedError

    def own_actions(self) -> list[Action]:
        raise NotImplementedError

    @property
    def under_way(self) -> bool:
        return self._child is not None

    def on_mount(self) -> None:
        self.start()

    def start(self) -> None:
        self._hear({"status": "Starting."})
        self.run_worker(self._follow_command(), exclusive=True)

    async def _follow_command(self) -> None:
        arguments = [self.verb, "--saved", "--until-input-ends", *self.options()]
        child = self._child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "tracker", *arguments, "--", self.encounter.name),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            limit=_LONGEST_NEWS,
        )
        try:
            assert child.stdout and child.stderr
            report, remarks = await asyncio.gather(child.stdout.read(), self._listen(child.stderr))
            await child.wait()
        finally:
            _interrupt(child)
        texts = [*report.decode(errors="replace").splitlines(), *remarks]
        self._child = None
        self.show(lambda width: _inked(texts, width))
        self.request_redraw()

    async def _listen(self, errors: asyncio.StreamReader) -> list[str]:
        """Show the lines that are news, and keep the others."""
        remarks = []
        async for raw in errors:
            try:
                self._hear(json.loads(raw))
            except ValueError:
                remarks.append(clean(raw.decode(errors="replace")))
        return remarks

    def _hear(self, news: dict[str, Any]) -> None:
        def lines(width: int) -> list[Spans]:
            top: list[Spans] = [[(clip(news["status"], width), "info")]]
            if "share" in news:
                full = int(width * news["share"])
                top.append([("█" * full, "info"), ("░" * (width - full), "frame")])
            return [*top, [], *_inked(news.get("lines", []), width)]

        self.news = news
        if "status" in news:
            self.show(lines)
        self.request_redraw()

    def actions(self) -> Sequence[Action]:
        child = self._child
        stop = [Action("s", "stop here", "", lambda: _interrupt(child))] if child else []
        return [*stop, *self.own_actions(), *super().actions()]


def _inked(texts: list[str], width: int) -> list[Spans]:
    lines: list[Spans] = []
    for text in texts:
        words, block, bar = text.partition("█")
        if block and len(text) <= width:
            lines.append([(words, "plain"), (block + bar, "info")])
        else:
            lines += paragraph(text, "plain", width)
    return lines


def _interrupt(child: asyncio.subprocess.Process) -> None:
    """Windows cannot send it SIGINT. This way it also stops if the app is killed."""
    assert child.stdin
    child.stdin.close()
