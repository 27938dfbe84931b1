"""A look at a fight before it is opened: who is in it, and the end of its log."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from tracker.encounter import Encounter
from tracker.engine.state import Event
from tracker.engine.views.board import Board
from tracker.files.scenario import read_scenario
from tracker.files.shipped import Sample
from tracker.screens.drawing.columns import abreast
from tracker.screens.drawing.spans import Spans, clip, joined, name_column
from tracker.screens.panes.gauges import badges, gauges
from tracker.screens.panes.log import Logged, log_lines
from tracker.screens.panes.pane import Pane
from tracker.screens.panes.viewpoint import Viewpoint
from tracker.storage.save import Save

_LONGEST_NAME = 24
_MOST_EVENTS = 40


class Preview(NamedTuple):
    board: Board
    events: list[Event]  # the latest, oldest first

    @classmethod
    def of_sample(cls, sample: Sample) -> "Preview":
        opening = read_scenario(sample.path, seed=0)
        return cls(Board(opening.rules, opening.fight), opening.events)

    @classmethod
    def of_save(cls, save: Save) -> "Preview":
        encounter = Encounter(save, read_only=True)
        latest = [line.event for line in islice(encounter.log(), _MOST_EVENTS)]
        return cls(encounter.board(), latest[::-1])


class PreviewPane(Pane):
    def __init__(self, preview: Callable[[], Preview | None]) -> None:
        super().__init__()
        self._preview = preview

    def draw(self, width: int, height: int) -> list[Spans]:
        if (preview := self._preview()) is None:
            self.caption("")
            return []
        board, half = preview.board, width // 2
        self.caption(f"{clip(board.name, half)} · {board.title} · Round {board.round}")
        logged = (Logged(event.text, event.tone) for event in preview.events if event.text)
        log = [line for each in logged for line in log_lines(each, half)]
        return abreast([_roster(Viewpoint(board), height), log[-height:]], half)


def _roster(view: Viewpoint, height: int) -> list[Spans]:
    lines: list[Spans] = []
    side = None
    for shown, unit in enumerate(view.units):
        known, row = view.board.units[unit], view.board.row(unit)
        if len(lines) >= height - 2:
            return [*lines, [(f"   and {len(view.units) - shown} more", "quiet")]]
        if known.side != side:
            side = known.side
            lines.append([(f" {side}", f"{view.side_ink(unit)} bold")])
        name = name_column(known.name, min(view.longest_name, _LONGEST_NAME))
        state = joined([*gauges([*row.health, *row.pools]), *badges(row.badges)], "  ")
        lines.append([(f"   {name}  ", view.name_ink(unit)), *state])
    return lines
