"""From an order's text to a handler's values, asking for whatever is missing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from tracker.engine.commands import Command, Parameter
from tracker.engine.errors import ROUND_OVER, Malformed, listed
from tracker.engine.fields import read_value
from tracker.engine.naming import find_unit, find_units
from tracker.engine.order import ASK, FIELD_MARK, Order
from tracker.engine.questions import (
    Choice,
    Dial,
    Question,
    Told,
    Unanswered,
    keyed,
    reference,
    unit_choice,
)
from tracker.engine.ruleset import rules_of
from tracker.engine.state import Unit
from tracker.engine.table import Table
from tracker.engine.text import match_word


def find_actor(command: Command, order: Order, table: Table) -> Unit | None:
    fight = table.fight
    if order.actor is not None:
        named: Unit = find_unit(fight, order.actor, away=command.away)
        return named
    if command.actor != "needed":
        return None
    active: Unit | None = fight.units[fight.active] if fight.active else None
    # Anyone may give a command that needs no turn, or a forced one, so a key asks who does.
    if active and not (order.guided and (order.forced or not command.turn)):
        return active
    if fight.round_over and command.turn:
        table.require(False, ROUND_OVER)
    if not table.interactive:
        raise Malformed(f"Nobody is active. Say who acts, as in 'NAME: {command.verb}'.")
    able = list(_able(command, table))
    if command.available and not order.forced and [each.id for each in able] == [fight.active]:
        return active
    standing = [unit for unit in fight.units.values() if rules_of(table).standing(fight, unit)]
    if not (able := able or standing or list(fight.units.values())):
        raise Malformed("There is nobody here yet. Add a unit first.")
    wanted = command.actor_arg.default and command.actor_arg.default(table, None)
    likely = next((each for each in able if each is wanted), None) or _likeliest(able, active)
    raise Unanswered(
        Question(
            "actor",
            command.actor_prompt,
            "unit",
            "actor",
            [unit_choice(unit) for unit in able],
            reference(likely) if likely else None,
        )
    )


def _likeliest(able: list[Unit], active: Unit | None) -> Unit | None:
    """The active unit, or the only one that can. Enter must never act for the other side."""
    if any(active is unit for unit in able):
        return active
    return able[0] if not able[1:] and (active is None or active.side == able[0].side) else None


def _able(command: Command, table: Table) -> Iterator[Unit]:
    rules, fight = rules_of(table), table.fight
    test = command.available or rules.standing
    return (e for e in fight.units.values() if test(fight, e) and rules.fate(fight, e) != "dead")


def read_arguments(
    command: Command, order: Order, actor: Unit | None, table: Table
) -> dict[str, Any]:
    values: dict[str, Any] = {} if command.actor == "none" else {"actor": actor}
    if table.unattended and command.needs <= order.arguments.keys() and not command.takes_fields:
        # A tactic's order is whole, so only what it gives need be read.
        for name, given in order.arguments.items():
            if (known := command.by_attribute.get(name)) and (given or known.required):
                values[name] = _read(command, known, given, actor, table)
        return values
    for parameter in command.early if table.interactive else ():
        if order.arguments.get(parameter.attribute, "").startswith(ASK):
            raise Unanswered(_question(command, parameter, actor, "", table))
    placed = False  # a cell of the map stands in for this argument and those after it
    for parameter in command.parameters:
        text, arg = order.arguments.get(parameter.attribute), parameter.arg
        wanted = parameter.required or (arg.asked and order.guided)
        if text is None and arg.or_place:
            left = order.guided and arg.by_place is not None and arg.by_place(table, actor)
            placed = left or bool(order.arguments.get(arg.or_place))
        if text is None and table.author and parameter.required and not placed:
            text = _for_the_gm(command, parameter, actor, order, table)
        if text is None and placed and parameter.positional:
            if parameter.required:
                values[parameter.attribute] = [] if parameter.takes == "units" else ""
        elif wanted if text is None else text.startswith(ASK):
            if table.interactive:
                question = _question(command, parameter, actor, _whom(values), table)
                if arg.several and text:
                    question = _who_else(question, text.removeprefix(ASK), table)
                elif arg.several and not arg.several(table, actor):
                    question = replace(question, kind="unit")
                raise Unanswered(_with_dials(question, command, order, actor, table))
            raise _missing(command, parameter, _whom(values))
        if text or (text is not None and parameter.required):
            values[parameter.attribute] = _read(command, parameter, text, actor, table)
    if command.takes_fields:
        values |= {name: text for name, text in order.arguments.items() if name[0] == FIELD_MARK}
    return values


def _with_dials(
    question: Question, command: Command, order: Order, actor: Unit | None, table: Table
) -> Question:
    """People think of the weapon before the target. If a target has its key, it is the capital."""
    no_other = table.author and not (actor and actor.carried[1:])  # only the GM lends one
    if question.kind not in ("unit", "units") or no_other:
        return question
    taken = {choice.key for choice in question.choices}
    dials = [
        Dial(key, order.arguments.get(each.attribute) or usual, asks=each.attribute)
        for each in command.early
        for key in [each.arg.early.upper() if each.arg.early in taken else each.arg.early]
        for usual in [str((each.arg.default and each.arg.default(table, actor)) or "weapon")]
    ]
    return replace(question, dials=dials)


def _who_else(question: Question, named: str, table: Table) -> Question:
    """A blast catches friends too."""
    fight = table.fight
    caught = ",".join(map(reference, find_units(fight, named))) if named else None
    living = (unit for unit in fight.units.values() if rules_of(table).fate(fight, unit) != "dead")
    offered = {each.value for each in question.choices}
    others = [unit_choice(unit) for unit in table.known(living) if reference(unit) not in offered]
    choices = [*question.choices, *others]
    return replace(
        question, prompt="Who else is caught?", choices=choices, default=caught, several=True
    )


def _is_the_players(command: Command, parameter: Parameter, table: Table) -> bool:
    players = command.players if table.author else None
    return players is not None and parameter.attribute in players.arguments


def _for_the_gm(
    command: Command, parameter: Parameter, actor: Unit | None, order: Order, table: Table
) -> str | None:
    """In a player's order, an argument that is not theirs takes its default, if it has one."""
    if order.consulted or _is_the_players(command, parameter, table) or not parameter.arg.default:
        return None
    default = parameter.arg.default(table, actor)
    return reference(default) if isinstance(default, Unit) else default


def _whom(values: dict[str, Any]) -> str:
    """The names of the units in the latest argument, if it holds any."""
    latest = [each for key, each in values.items() if key != "actor"][-1:]
    units = latest[0] if latest and isinstance(latest[0], list) else latest
    return listed((unit.name for unit in units if isinstance(unit, Unit)), most=8)


def _missing(command: Command, parameter: Parameter, whom: str) -> Malformed:
    """It says who was named, since `damage Bo 2` may have been read as the unit Bo 2."""
    after = f" after {whom}" if whom else ""
    return Malformed(f"{parameter.usage} is missing{after}. Usage: {command.usage}")


def given_fields(fields: dict[str, str]) -> dict[str, str]:
    """A handler's `**fields`, under the names that the GM typed."""
    return {name.removeprefix(FIELD_MARK): text for name, text in fields.items()}


def _read(
    command: Command, parameter: Parameter, text: str, actor: Unit | None, table: Table
) -> Any:
    match parameter.takes:
        case "unit":
            return find_unit(table.fight, text, away=command.away)
        case "units":
            return find_units(table.fight, text, away=command.away, whole=parameter.arg.whole)
        case "choice" if text not in parameter.literals:
            words = parameter.literals or [each.value for each in offer(parameter, actor, table)]
            return match_word(parameter.name, text, words, prefix=True)
    return _plain_value(parameter, text)


@lru_cache(maxsize=1024)
def _plain_value(parameter: Parameter, text: str) -> Any:
    return read_value(parameter.kind, text, parameter.name, parameter.arg.low, parameter.arg.high)


def offer(parameter: Parameter, actor: Unit | None, table: Table) -> list[Choice]:
    """The choices to show for a parameter."""
    if parameter.arg.choices:
        found = parameter.arg.choices(table, actor)
        return [unit_choice(each) if isinstance(each, Unit) else each for each in found]
    if parameter.takes in ("unit", "units"):
        units = table.fight.everyone if parameter.arg.whole else table.fight.units
        return [unit_choice(unit) for unit in units.values() if unit is not actor]
    return keyed(["yes", "no"] if parameter.takes == "flag" else parameter.literals)


def side_choices(table: Table, actor: Unit | None) -> list[Choice]:
    return [Choice(side) for side in table.fight.sides]


def _question(
    command: Command, parameter: Parameter, actor: Unit | None, whom: str, table: Table
) -> Question:
    arg, to = parameter.arg, table.author * _is_the_players(command, parameter, table)
    # Who is likeliest, or why nobody will do, is worked out from what the GM knows.
    blind = to and parameter.takes in ("unit", "units")
    default = arg.default(table, actor) if arg.default and not blind else None
    if actor and parameter.takes in ("unit", "units") and _is_hidden_from(actor, default, table):
        default = None  # Enter is pressed without looking
    if default is None and not parameter.required:
        default = str(parameter.default) if type(parameter.default) in (int, str) else ""
    prompt = arg.prompt or f"{command.verb.capitalize()}: {parameter.name}?"
    prompt = prompt.replace("{actor}", actor.name if actor else "").replace("{whom}", whom)
    choices = offer(parameter, actor, table)
    if parameter.takes == "choice" and not choices:
        raise Malformed(f"There is no {parameter.name} to choose.")
    return Question(
        parameter.attribute,
        prompt,
        "choice" if parameter.takes == "flag" else parameter.takes,
        "argument",
        choices,
        reference(default) if isinstance(default, Unit) else default,
        explain=partial(arg.explain, table, actor) if arg.explain else None,
        to=to,
        told=Told(prompt),
    )


def _is_hidden_from(actor: Unit, default: str | Unit | None, table: Table) -> bool:
    unit = table.fight.units.get(default[1:]) if isinstance(default, str) else default
    return bool(unit and unit.hidden and unit.side != actor.side)
