"""The input that suits a question."""

from dataclasses import replace

from tracker.engine.questions import Choice, Question, keyed
from tracker.engine.views.board import Board
from tracker.files.games import all_games
from tracker.screens.inputs.choosing import KeyInput, ListInput, UnitInput
from tracker.screens.inputs.dice import DiceInput
from tracker.screens.inputs.input import Input
from tracker.screens.inputs.place import PlaceInput
from tracker.screens.inputs.text import TextInput


def input_for(question: Question, board: Board | None = None) -> Input:
    if question.roll:
        return DiceInput(question, question.roll)
    if question.kind == "choice":
        by_key = all(choice.key for choice in question.choices)
        return KeyInput(question) if by_key else ListInput(question)
    if board and question.kind in ("unit", "units"):
        question = replace(question, choices=[_numbered(board, e) for e in question.choices])
        return UnitInput(question, [known_choice(board, unit) for unit in board.units])
    if board and board.map and question.pointing:
        return PlaceInput(question, board.map, question.pointing)
    return TextInput(question)


def _numbered(board: Board, choice: Choice) -> Choice:
    """A player calls a target by the number on their own screen."""
    theirs = board.other_number(choice.value.removeprefix("#"))
    return choice._replace(label=f"{choice} = {theirs}") if theirs else choice


def known_choice(board: Board, unit: str) -> Choice:
    return Choice(f"#{unit}", board.units[unit].name, board.units[unit].key)


def rule_set_choices() -> list[Choice]:
    return keyed(Choice(each.id, each.title) for each in all_games().usable)


def following(before: Input | None, now: Input | None) -> Input | None:
    if before and now and type(before) is type(now):
        now.carry_on(before)
    if (
        isinstance(before, ListInput)
        and isinstance(now, TextInput)
        and now.question.kind == "number"
    ):
        now.editor.set(before.count)
    after_a_die = isinstance(before, DiceInput) and before.ended_itself
    if now and after_a_die and [each.value for each in now.question.choices] == ["yes", "no"]:
        now.question = replace(now.question, default=None)
    return now
