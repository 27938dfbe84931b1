"""Making the opposition more or fewer, in one step."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import cycle, islice
from typing import Annotated

from tracker.engine import limits
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import specs
from tracker.engine.naming import find_unit, stem_of
from tracker.engine.roster.muster import entry_for
from tracker.engine.ruleset import Rules, rules_of
from tracker.engine.state import AnyFight, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold_name, read_int
from tracker.engine.tree import Tree
from tracker.engine.verbs.corrections import remove
from tracker.engine.verbs.reinforcements import arrive

_WANTED = re.compile(r"\s*([0-9]+) +(\S.*?)\s*")
Wanted = Annotated[str, Arg("How many of whom? (4 Guard, 1 Chief)", rest=True, metavar="N NAME")]


def kinds(rules: Rules, fight: AnyFight) -> list[list[Unit]]:
    """Those who are standing, with namesakes of one side together."""
    found: dict[tuple[str, str], list[Unit]] = defaultdict(list)
    for unit in fight.units.values():
        if rules.standing(fight, unit):
            found[unit.side, fold_name(stem_of(unit.name))].append(unit)
    return list(found.values())


@command("numbers")
def numbers(fight: AnyFight, table: Table, wanted: Wanted) -> None:
    """Add fresh copies or remove the last, until so many stand: `numbers 4 Guard, 1 Chief`."""
    rules, coming, going = rules_of(table), list[Tree](), list[Unit]()
    for kind, count in _read(wanted, fight, kinds(rules, fight)):
        going += kind[count:]
        more = islice(cycle(kind), max(0, count - len(kind)))
        coming += [_copy_of(rules, fight, unit) for unit in more]
    if not (coming or going):
        raise Malformed("Those are the numbers already.")
    if coming:
        arrive(fight, coming, table)
    remove.handler(fight, table, going)


def _read(text: str, fight: AnyFight, among: list[list[Unit]]) -> Iterable[tuple[list[Unit], int]]:
    found = {}
    for part in text.split(","):
        if not (match := _WANTED.fullmatch(part)):
            raise Malformed(f"{quoted(part.strip())} is not a number and a name, as 4 Guard is.")
        name = fold_name(match[2])
        named = [kind for kind in among if fold_name(stem_of(kind[0].name)) == name]
        if len(named) != 1:
            unit = find_unit(fight, match[2])
            if not (named := [kind for kind in among if any(each is unit for each in kind)]):
                raise Malformed(f"{unit.name} is out of the fight. Name one who is standing.")
        found[named[0][0].id] = named[0], read_int(match[1], "The number", 0, limits.UNITS)
    return found.values()


def _copy_of(rules: Rules, fight: AnyFight, unit: Unit) -> Tree:
    """Unhurt and rested, and where the original is."""
    now = entry_for(rules, fight, unit, ("sheet", "lasting", "moment"))
    kept = (s.name for s in specs(rules.unit_type).values() if s.field.copied or s.field.on_arrival)
    fresh = entry_for(rules, fight, unit, ("sheet",))
    return {**fresh, **{key: now[key] for key in kept if key in now}, "name": stem_of(unit.name)}
