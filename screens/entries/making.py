"""The entry that suits a question."""

from tracker.engine.questions import Choice, Question, keyed
from tracker.engine.views.board import Board
from tracker.rules import load_rules, rule_set_ids
from tracker.screens.entries.choosing import KeyEntry, ListEntry, UnitEntry
from tracker.screens.entries.dice import DiceEntry
from tracker.screens.entries.entry import Entry
from tracker.screens.entries.place import PlaceEntry
from tracker.screens.entries.text import TextEntry


def entry_for(question: Question, board: Board | None = None) -> Entry:
    if question.roll:
        return DiceEntry(question, question.roll)
    if question.kind == "choice":
        by_key = all(choice.key for choice in question.choices)
        return KeyEntry(question) if by_key else ListEntry(question)
    if board and question.kind in ("unit", "units"):
        return UnitEntry(question, [figure_choice(board, unit) for unit in board.figures])
    if board and board.map and question.kind == "place":
        return PlaceEntry(question, board.map)
    return TextEntry(question)


def figure_choice(board: Board, unit: str) -> Choice:
    return Choice(f"#{unit}", board.figures[unit].name, board.figures[unit].key)


def rule_set_choices() -> list[Choice]:
    return keyed(Choice(each, load_rules(each).title) for each in rule_set_ids())
