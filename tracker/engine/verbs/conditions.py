"""The GM's own conditions and reminders, and how long they last."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from tracker.engine import limits
from tracker.engine.bookkeeping import conditions
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import read_value
from tracker.engine.naming import find_unit
from tracker.engine.questions import Ask, Choice, Dial
from tracker.engine.state import AnyFight, Condition, Edge, Unit, clone
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word, read_name
from tracker.engine.verbs.corrections import living

_SPAN = Ask("span", "how the condition ends")
_ROUNDS = Ask("rounds", "how many rounds it lasts")
_ANCHOR = Ask("anchor", "whose turn ends it")
_WHICH = Ask("name", "the condition")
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
    names = (each.name for unit in table.fight.everyone.values() for each in unit.conditions)
    return [Choice(name) for name in dict.fromkeys([*names, *table.fight.traits])]


def _affected(table: Table, actor: None) -> list[Unit]:
    return [unit for unit in table.fight.everyone.values() if unit.conditions]


@command("condition", key="c", away=True)
def condition(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("A condition on whom?", choices=living)],
    name: Annotated[str, Arg("What is it called?", choices=_in_play, free=True, rest=True)],
    *,
    rounds: Annotated[int | None, Arg(low=1)] = None,
    until: Annotated[str, Arg(metavar="start:UNIT|end:UNIT")] = "",
    dm: int = 0,
    secret: bool = False,
) -> None:
    """Give a status of your own, which expires by itself. `rounds=1` ends with this round."""
    begun = [each for each in fight.traits if fold(each).startswith(fold(name))]
    if table.guided and len(begun) == 1:
        name = begun[0]  # half of its name would have none of its rules
    untold = any(hush and fold(each) == fold(name) for each, hush in fight.traits.items())
    model = Condition(name=read_name(name), dm=dm, secret=secret or untold)
    dials = [
        Dial("+", "helps", {"dm": dm + 1}),
        Dial("-", "hinders", {"dm": dm - 1}),
        *[Dial("h", "tell players" if secret else "keep secret", {"secret": not secret})]
        * (not untold),
    ]

    def ask() -> str:
        prompt = f"How long does {conditions.describe(fight, model)} last?"
        return table.choose(_SPAN, prompt, _SPANS, "cleared", dials=dials)

    _time(fight, model, rounds, until, ask, table)
    for unit in units:
        conditions.give(fight, unit, clone(model), table)


@command("remind", key="M")
def remind(
    fight: AnyFight,
    table: Table,
    text: Annotated[str, Arg("Remind you of what?", rest=True)],
    *,
    rounds: Annotated[int | None, Arg(low=1)] = None,
    until: Annotated[str, Arg(metavar="start:UNIT|end:UNIT")] = "",
) -> None:
    """Put a line in your bar when its moment comes. By default that is as this round ends."""
    if len(fight.reminders) >= limits.REMINDERS:
        raise Malformed(f"A fight holds at most {limits.REMINDERS} reminders.")
    model = Condition(name=text)
    ask = partial(table.choose, _SPAN, "Remind you after how long?", _SPANS[:-1], "1")
    _time(fight, model, rounds, until, ask, table)
    model.last_round = model.last_round or fight.round
    fight.reminders.append(model)
    when = f"as round {model.last_round} ends"
    if model.anchor:
        when = f"at the {model.edge} of {fight.units[model.anchor].name}'s turn"
    table.say(f"A reminder is set, {when}: {text}", tone="quiet")


def _time(
    fight: AnyFight,
    model: Condition,
    rounds: int | None,
    until: str,
    ask: Callable[[], str],
    table: Table,
) -> None:
    """Give it its end: as typed, or else by asking, if it was begun by a key."""
    if until:
        edge, colon, anchor = until.partition(":")
        if not colon:
            raise Malformed("Write until=start:UNIT or until=end:UNIT.")
        _tie(fight, model, edge, find_unit(fight, anchor.strip()))
    elif table.guided:
        rounds = _read_span(fight, model, ask(), table)
    if rounds:
        last = fight.round + rounds - 1
        model.last_round = min(last, model.last_round or last)


def _read_span(fight: AnyFight, model: Condition, span: str, table: Table) -> int | None:
    """Its rounds; or else none, and it may have been tied to a turn."""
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


@command("clear", key="C", away=True)
def clear(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("Clear a condition from whom?", choices=_affected)],
    name: Annotated[str, Arg(choices=_in_play, free=True, rest=True)] = "",
) -> None:
    """End one of your conditions now."""
    held = [(unit, each) for unit in units for each in unit.conditions]
    if not held:
        nobody = f"There is no condition on {listed((unit.name for unit in units), 'or')}."
        raise Malformed(f"{nobody} The game's own statuses are corrected with set.")
    names = {fold(each.name): each.name for _, each in held}
    first, *others = choices = list(map(Choice, names.values()))
    name = name or table.choose(
        _WHICH, "Which condition?", choices, None if others else first.value
    )
    wanted = fold(match_word("condition", name, names.values(), prefix=True))
    for unit, each in held:
        if fold(each.name) == wanted:
            conditions.lift(unit, each, table)
