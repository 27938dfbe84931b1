"""Giving and clearing the GM's own conditions."""

from typing import Annotated

from tracker.engine import conditions
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import read_value
from tracker.engine.naming import find_unit
from tracker.engine.questions import Ask, Choice, Dial
from tracker.engine.state import AnyFight, Condition, Edge, Unit, clone
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word, read_name

_SPAN = Ask("span", "how the condition ends")
_ROUNDS = Ask("rounds", "how many rounds it lasts")
_ANCHOR = Ask("anchor", "whose turn ends it")
_SPANS = [
    Choice("1", "round", "1"),
    Choice("2", "rounds", "2"),
    Choice("3", "rounds", "3"),
    Choice("rounds", "more", "r"),
    Choice("start", "turn start", "s"),
    Choice("end", "turn end", "e"),
    Choice("cleared", "until cleared", "c"),
]


def _in_play(table: Table, actor: None) -> list[Choice]:
    names = (each.name for unit in table.fight.units.values() for each in unit.conditions)
    return [Choice(name) for name in dict.fromkeys(names)]


def _affected(table: Table, actor: None) -> list[Unit]:
    return [unit for unit in table.fight.units.values() if unit.conditions]


@command("condition", key="c")
def condition(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("A condition on whom?")],
    name: Annotated[str, Arg("What is it called?", choices=_in_play, free=True, rest=True)],
    *,
    rounds: Annotated[int | None, Arg(low=1)] = None,
    until: Annotated[str, Arg(metavar="start:UNIT|end:UNIT")] = "",
    dm: int = 0,
    secret: bool = False,
) -> None:
    """Give a status of your own, which expires by itself. `rounds=1` ends with this round."""
    model = Condition(name=read_name(name), dm=dm, secret=secret)
    if until:
        edge, colon, anchor = until.partition(":")
        if not colon:
            raise Malformed("Write until=start:UNIT or until=end:UNIT.")
        _tie(fight, model, edge, find_unit(fight, anchor.strip()))
    elif table.guided:
        rounds = _ask_span(fight, model, table)
    if rounds:
        last = fight.round + rounds - 1
        model.last_round = min(last, model.last_round or last)
    for unit in units:
        others = [each for each in unit.conditions if fold(each.name) != fold(model.name)]
        unit.conditions = [*others, clone(model)]
        text = f"{unit.name} is {conditions.describe(fight, model)}."
        public = None if secret else f"{unit.name} is {model.name}."
        table.say(text, tone="warn", public=public, about=[unit])


def _ask_span(fight: AnyFight, model: Condition, table: Table) -> int | None:
    """Its rounds; or else none, and it may have been tied to a turn."""
    dials = [
        Dial("+", "helps", {"dm": model.dm + 1}),
        Dial("-", "hinders", {"dm": model.dm - 1}),
        Dial("h", "tell players" if model.secret else "keep secret", {"secret": not model.secret}),
    ]
    prompt = f"How long does {conditions.describe(fight, model)} last?"
    span = table.choose(_SPAN, prompt, _SPANS, "cleared", dials=dials)
    if span == "rounds":
        return table.number(_ROUNDS, "How many rounds, counting this one?", low=1)
    if span in ("start", "end"):
        everyone, likely = list(fight.units.values()), fight.units.get(fight.active or "")
        whose = table.unit(_ANCHOR, f"To the {span} of whose turn?", everyone, likely)
        _tie(fight, model, span, whose)
    return int(span) if span.isdigit() else None


def _tie(fight: AnyFight, model: Condition, edge: str, anchor: Unit) -> None:
    model.edge, model.anchor = read_value(Edge, edge, "edge of a turn"), anchor.id
    model.last_round = fight.round + 1  # by then the turn has come, or never will


@command("clear", key="C")
def clear(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("Clear a condition from whom?", choices=_affected)],
    name: Annotated[str, Arg("Which condition?", choices=_in_play, free=True, rest=True)],
) -> None:
    """End one of your conditions now."""
    held = [(unit, each) for unit in units for each in unit.conditions]
    if not held:
        nobody = f"There is no condition on {listed((unit.name for unit in units), 'or')}."
        raise Malformed(f"{nobody} The game's own statuses are corrected with set.")
    names = {fold(each.name): each.name for _, each in held}
    wanted = fold(match_word("condition", name, names.values(), prefix=True))
    for unit, each in held:
        if fold(each.name) == wanted:
            conditions.lift(unit, each, table)
