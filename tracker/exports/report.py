"""The report of a fight or a campaign: first what a player wants to read, then the log.

A side's is built from its board and its wording alone.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tracker.encounter import Encounter
from tracker.engine.bookkeeping.clock import span_in_words
from tracker.engine.errors import listed
from tracker.engine.state import Event
from tracker.engine.table.logbook import DEALT, TOOK
from tracker.engine.text import plural
from tracker.engine.views.board import Board, KnownUnit
from tracker.engine.views.plain_text import pools_text, status_text
from tracker.exports.markdown import document, opening, plain, table
from tracker.storage.campaigns import leading_to

_FATES = {
    "down": "Out",
    "dead": "Dead",
    "captured": "Captured",
    "fled": "Fled",
    "benched": "Sat out",
}


class _Fight(NamedTuple):
    board: Board
    events: list[Event]


def report(encounter: Encounter, side: str | None = None) -> str:
    fight = _Fight(board := encounter.board(side), known_events(encounter, side))
    subtitle = f"{plain(board.title)}. Round {board.round}. {_version(side)}."
    lines = [f"# {plain(board.name)}", "", subtitle, "", *_outcome(board)]
    lines += [*_deeds([board]), *_story([fight]), *_rounds(fight, "##"), *_final_state(board)]
    return document(lines)


def campaign_report(last: Encounter, side: str | None = None) -> str:
    """All its fights up to this one."""
    saves = last.saves
    chain = leading_to(last.head.id, saves.listings())[:-1]
    encounters = [each and Encounter(saves.find(each.name), read_only=True) for each in chain]
    fights = {
        number: _Fight(each.board(side), known_events(each, side))
        for number, each in enumerate([*encounters, last], 1)
        if each
    }
    boards = [each.board for each in fights.values()]
    length = plural(len(chain) + 1, "fight")
    length += f" over {span_in_words(last.fight.clock)}" if last.fight.clock else ""
    subtitle = f"{plain(boards[0].title)}. {length}. {_version(side)}."
    lines = [f"# {plain(boards[0].name)}: the campaign", "", subtitle, ""]
    for number in range(1, len(chain) + 2):
        if number in fights:
            board = fights[number].board
            lines += [
                f"**{number}. {plain(board.name)}.** {' '.join(filter(None, _outcome(board)))}",
                "",
            ]
        else:
            lines += [f"**{number}.** This fight has been deleted, or cannot be read.", ""]
    lines += [
        *_deeds(boards, last.fight.players if side is None else side),
        *_story([*fights.values()]),
    ]
    for number, fight in fights.items():
        name = plain(fight.board.name).removesuffix(f", fight {number}")
        title = ": ".join(dict.fromkeys([f"Fight {number}", name]))
        lines += ["", f"## {title}", *_rounds(fight, "###")]
    return document([*lines, *_final_state(boards[-1])])


def known_events(encounter: Encounter, side: str | None) -> list[Event]:
    """Oldest first."""
    return [line.event for line in encounter.log() if line.event.wording(side)][::-1]


def _version(side: str | None) -> str:
    return "The GM's report" if side is None else f"As {plain(side)} saw it"


def _outcome(board: Board) -> Iterator[str]:
    sides: dict[str, list[KnownUnit]] = {}
    for known in board.units.values():
        sides.setdefault(known.side, []).append(known)
    if board.victor and sides.keys() - {board.victor}:
        yield from (f"Victory for {plain(board.victor)}, in round {board.round}.", "")
    elif sides:
        yield from ("Nobody holds the field." if board.victor == "" else "It is undecided.", "")
    for side, members in sides.items():
        fates = [(board.fate(each.id), each.name) for each in members]
        counts = Counter(fate for fate, _ in fates)
        text = f"{opening(side)}: {counts['']} of {len(fates) - counts['benched']} standing."
        for fate, word in _FATES.items():
            if names := [name for each, name in fates if each == fate]:
                text += f" {word}: {plain(listed(names))}."
        yield from (text, "")


def _deeds(boards: Sequence[Board], side: str | None = None) -> Iterator[str]:
    """Added up by name. `side` narrows it to that one's characters."""
    tallies: dict[str, Counter[str]] = {}
    ends: dict[str, str] = {}
    for board in boards:
        for known in board.units.values():
            if known.side == (side or board.side or known.side):
                tallies.setdefault(known.name, Counter()).update(board.tally(known.id))
                ends[known.name] = _FATES.get(board.fate(known.id), "standing").lower()
    rows = []
    for name, tally in tallies.items():
        dealt, took = (str(tally.pop(key, 0)) for key in (DEALT, TOOK))
        spent = ", ".join(f"{count} {what}" for what, count in tally.items())
        rows.append((name, dealt, took, spent, ends[name]))
    if any(row[1:4] != ("0", "0", "") for row in rows):
        yield from (
            "",
            "## Who did what",
            "",
            *table(("Who", "Dealt", "Took", "Spent", "End"), rows),
        )


def _story(fights: Sequence[_Fight]) -> Iterator[str]:
    told = [
        e.wording(fight.board.side) for fight in fights for e in fight.events if e.kind == "story"
    ]
    if told:
        yield from ("", "## The story", "")
        yield from (f"{opening(text)}\n" for text in told)


def _rounds(fight: _Fight, level: str) -> Iterator[str]:
    """A round in which nothing happened is left out."""
    side = fight.board.side
    events = (each for each in fight.events if each.kind != "routine")
    happenings = (each for each in events if each.wording(side) != f"Round {each.round}")
    for number, within in groupby(happenings, lambda each: each.round):
        yield from ("", f"{level} Round {number}" if number else f"{level} Before the fight", "")
        for index, event in enumerate(within):
            text = event.wording(side)
            follows_on = text.startswith("  ") and index > 0
            yield ("  - " if follows_on else "- ") + opening(text)


def _final_state(board: Board) -> Iterator[str]:
    moment = "at the end of" if board.round_over else "in"
    yield from ("", f"## Final state, {moment} round {board.round}", "")
    rows = (
        (each.name, each.side, pools_text(board, each, ", "), status_text(board, each))
        for each in board.units.values()
    )
    yield from table(("Unit", "Side", "Figures", "Status"), rows)
    for notice in board.notices:
        yield from ("", opening(str(notice)))
