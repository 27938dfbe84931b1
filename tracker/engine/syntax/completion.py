"""Help with a command line that is still being typed."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from tracker.engine.commands import Command, Parameter
from tracker.engine.errors import Refusal
from tracker.engine.fields import specs
from tracker.engine.naming import find_unit
from tracker.engine.questions import Question
from tracker.engine.ruleset import rules_of
from tracker.engine.running.arguments import offer
from tracker.engine.running.step import Asked, step
from tracker.engine.state import Unit
from tracker.engine.syntax.parsing import parse, split_actor
from tracker.engine.table import Table
from tracker.engine.text import fold


def completions(table: Table, line: str) -> tuple[int, list[str]]:
    """Where the unfinished word starts, and what it could become."""
    _, named, rest = split_actor(rules_of(table), table.fight, line.lstrip())
    start = len(line) - len(rest)
    verb, space, tail = rest.partition(" ")
    command = rules_of(table).commands.get(fold(verb))
    if not (command and space):
        words = [f"{each.verb} " for each in rules_of(table).commands.values()]
        words += (
            [] if named else [f"{_spelled(unit.name)}: " for unit in table.fight.units.values()]
        )
        return start, _beginning(rest, words)
    actor = _actor(table, named)
    word = tail.rpartition(" ")[2]
    key, equals, value = word.partition("=")
    if equals:
        return len(line) - len(value), _beginning(value, _values(table, command, actor, key))
    # A name may hold spaces, so the longest ending that starts one is tried first.
    expected = list(_arguments(table, command, actor, tail))
    for at in (at for at in range(len(tail)) if at == 0 or tail[at - 1] in " ,"):
        if tail[at:] != word and (found := _beginning(tail[at:], expected)):
            return len(line) - len(tail) + at, found
    return len(line) - len(word), _beginning(word, [*expected, *_keys(table, command)])


def _beginning(typed: str, words: list[str]) -> list[str]:
    start = typed.casefold()
    found = (word for word in words if word.casefold().startswith(start))
    return [word for word in dict.fromkeys(found) if word.casefold() != start]


def _spelled(text: str) -> str:
    return f'"{text}"' if any(each in text for each in ":=") else text


def _actor(table: Table, named: str | None) -> Unit | None:
    unit: Unit | None = table.fight.units.get(table.fight.active or "")
    with suppress(Refusal):
        unit = find_unit(table.fight, named) if named else unit
    return unit


def _arguments(table: Table, command: Command, actor: Unit | None, tail: str) -> Iterator[str]:
    """Words for the first positional argument that the finished words do not give."""
    given: dict[str, str] = {}
    with suppress(Refusal):
        finished = tail.rpartition(" ")[0]
        given = parse(rules_of(table), table.fight, f"{command.verb} {finished}").arguments
    for parameter in command.parameters:
        if parameter.positional:
            is_unit = parameter.takes in ("unit", "units")
            if parameter.attribute not in given or (is_unit and _mid_name(table, tail)):
                yield from (f"{word} " for word in _words(table, command, parameter, actor))
                return


def _mid_name(table: Table, tail: str) -> bool:
    ending = tail.rpartition(",")[2].strip().casefold()
    names = (unit.name.casefold() for unit in table.fight.units.values())
    return any(name.startswith(ending) and name != ending for name in names)


def _words(table: Table, command: Command, parameter: Parameter, actor: Unit | None) -> list[str]:
    if parameter.takes in ("unit", "units"):
        units = table.fight.everyone if command.away else table.fight.units
        names = [_spelled(unit.name) for unit in units.values()]
        several = parameter.takes == "units" and not parameter.arg.several
        return names + table.fight.sides if several else names
    if actor is None and command.actor == "needed" and parameter.arg.choices:
        return []
    return [choice.value for choice in offer(parameter, actor, table)]


def _keys(table: Table, command: Command) -> Iterator[str]:
    for parameter in command.parameters:
        if not parameter.positional:
            yield f"{parameter.name} " if parameter.takes == "flag" else f"{parameter.name}="
    if command.takes_fields:
        yield from (f"{spec.name}=" for spec in specs(rules_of(table).unit_type).values())
        yield from (f"{name}=" for name in rules_of(table).settings)
    yield from (f"{ask.key}=" for ask in command.asks)


def _values(table: Table, command: Command, actor: Unit | None, key: str) -> list[str]:
    words = []
    for parameter in command.parameters:
        if fold(parameter.name) == fold(key):
            words = _words(table, command, parameter, actor)
    if (
        not words
        and command.takes_fields
        and (spec := specs(rules_of(table).unit_type).get(fold(key)))
    ):
        section = spec.field.catalogue
        words = list(table.catalogue.section(section) if section else spec.choices)
        words = table.fight.sides if spec.name == "side" else words
    return [f'"{word}" ' if " " in word else f"{word} " for word in words]


def usage_of(table: Table, line: str) -> str:
    verb = split_actor(rules_of(table), table.fight, line.strip())[2].partition(" ")[0]
    command = rules_of(table).commands.get(fold(verb))
    return command.usage if command else ""


def foresee(table: Table, line: str) -> Question | None:
    """The first question that one of the game's own commands would stop at."""
    rules, fight = rules_of(table), replace(table.fight, auto_dice=False)
    with suppress(Refusal):  # it is only half typed
        order = parse(rules, fight, line)
        if rules.command(order.verb) in rules.own_commands:
            result = step(rules, fight, order, interactive=True, catalogue=table.catalogue)
            return result.question if isinstance(result, Asked) else None
    return None
