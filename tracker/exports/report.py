"""The after-action report, in Markdown. A side's is built from its board and its wording alone."""

import re
from collections.abc import Iterator
from itertools import groupby

from tracker.encounter import Encounter
from tracker.engine.errors import listed
from tracker.engine.state import Event
from tracker.engine.views.board import Board, KnownUnit
from tracker.engine.views.plain_text import pools_text, status_text

_FATES = {"down": "Out", "dead": "Dead", "captured": "Captured"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$]|(?<=\w):(?=//)|(?<=\bwww)\.")
_LIST_MARK = re.compile(r"^([0-9]{1,9}(?=[.)](?: |$))|(?=[-+]))")


def report(encounter: Encounter, side: str | None = None) -> str:
    board = encounter.board(side)
    events = known_events(encounter, side)
    version = "The GM's report" if side is None else f"As {_text(side)} saw it"
    subtitle = f"{_text(board.title)}. Round {board.round}. {version}."
    lines = [f"# {_text(board.name)}", "", subtitle, ""]
    lines += [*_outcome(board), "", *_rounds(events, side), "", *_final_state(board)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"


def known_events(encounter: Encounter, side: str | None) -> list[Event]:
    """Oldest first."""
    return [line.event for line in encounter.log() if line.event.wording(side)][::-1]


def _outcome(board: Board) -> Iterator[str]:
    sides: dict[str, list[KnownUnit]] = {}
    for known in board.units.values():
        sides.setdefault(known.side, []).append(known)
    for side, members in sides.items():
        down = [each for each in members if not board.standing(each.id)]
        standing = f"{_opening(side)}: {len(members) - len(down)} of {len(members)} standing."
        for fate, word in _FATES.items():
            if names := [each.name for each in down if board.fate(each.id) == fate]:
                standing += f" {word}: {_text(listed(names))}."
        yield from (standing, "")


def _rounds(events: list[Event], side: str | None) -> Iterator[str]:
    """A round in which nothing happened is left out."""
    happenings = (each for each in events if each.wording(side) != f"Round {each.round}")
    for number, within in groupby(happenings, lambda each: each.round):
        yield from ("", f"## Round {number}" if number else "## Before the fight", "")
        for index, event in enumerate(within):
            text = event.wording(side)
            follows_on = text.startswith("  ") and index > 0
            yield ("  - " if follows_on else "- ") + _opening(text)


def _final_state(board: Board) -> Iterator[str]:
    moment = "at the end of" if board.round_over else "in"
    yield from (f"## Final state, {moment} round {board.round}", "")
    yield from ("| Unit | Side | Figures | Status |", "|---|---|---|---|")
    for known in board.units.values():
        cells = (
            known.name,
            known.side,
            pools_text(board, known, ", "),
            status_text(board, known),
        )
        yield f"| {' | '.join(map(_text, cells))} |"
    for notice in board.notices:
        yield from ("", _opening(str(notice)))


def _opening(text: str) -> str:
    """At the start of a line, `1.` and `-` would begin a list."""
    return _LIST_MARK.sub(r"\1\\", _text(text))


def _text(text: str) -> str:
    """Shown as it is, whatever Markdown or HTML it resembles."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
