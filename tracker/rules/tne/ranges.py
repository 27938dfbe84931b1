"""How far apart units are, and so whom each is offered to attack.

Without a map, enemies stand on a line. A pair's range is kept as it would be had neither advanced,
so a move changes one number, and every range to the mover follows.
"""

from functools import partial
from math import ceil
from typing import cast

from tracker.engine.commands import Arg
from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask, Choice
from tracker.engine.table import Table
from tracker.rules.shared.mapped.aiming import blocked, likeliest, or_a_blast, target_choice
from tracker.rules.tne.character import Character
from tracker.rules.tne.state import Firefight

_RANGE = Ask("range", "the metres to the target")


def _pair(one: Character, other: Character) -> str:
    return f"{one.id} {other.id}" if one.id < other.id else f"{other.id} {one.id}"


def _closed(one: Character, other: Character) -> int:
    return 0 if one.side == other.side else one.advanced + other.advanced


def gap(fight: Firefight, one: Character, other: Character) -> int | None:
    """The range, if it is known; below 0 once the two have passed each other."""
    if fight.map:
        return metres_to(fight, one, other.at)
    start = None if one.side == other.side else fight.range
    if fight.ranges:
        start = fight.ranges.get(_pair(one, other), start)
    return None if start is None else start - _closed(one, other)


def metres_to(fight: Firefight, unit: Character, square: str) -> int:
    return ceil(fight.metres(unit.at, square))


def between(fight: Firefight, one: Character, other: Character) -> int | None:
    metres = gap(fight, one, other)
    return None if metres is None else abs(metres)


def remember(fight: Firefight, one: Character, other: Character, metres: int) -> None:
    if not fight.map and between(fight, one, other) != metres:
        fight.ranges[_pair(one, other)] = metres + _closed(one, other)


def forget(fight: Firefight, unit: Character) -> None:
    fight.ranges = {pair: m for pair, m in fight.ranges.items() if unit.id not in pair.split()}


def declare(fight: Firefight, one: Character, other: Character, metres: int) -> None:
    """The GM's word. The first between enemies holds for every pair that has none of its own."""
    if fight.map:
        raise Malformed("The map gives the ranges. Move a unit, or set its at.")
    if fight.range is None and one.side != other.side and metres + _closed(one, other) >= 0:
        fight.range = metres + _closed(one, other)
    remember(fight, one, other, metres)


def range_to(fight: Firefight, actor: Character, target: Character, table: Table) -> int:
    metres = between(fight, actor, target)
    if metres is None:
        prompt = f"How many metres from {actor.name} to {target.name}?"
        if actor.side != target.side:
            prompt += " It holds for the others too, until changed."
        metres = table.number(_RANGE, prompt)
        declare(fight, actor, target, metres)
    return metres


def nearest_first(fight: Firefight, actor: Character, units: list[Character]) -> list[Character]:
    def distance(unit: Character) -> tuple[bool, int]:
        metres = between(fight, actor, unit)
        return metres is None, metres or 0

    return sorted(units, key=distance)


def nearest_in_view(fight: Firefight, unit: Character) -> Character | None:
    """The nearest enemy that it can see is still in the fight."""
    seen = fight.in_its_sights(unit)
    return next(iter(nearest_first(fight, unit, seen) if seen[1:] else seen), None)


def _offer(table: Table, actor: Character, *, blow: bool) -> list[Choice]:
    fight = cast(Firefight, table.fight)
    living = nearest_first(fight, actor, [foe for foe in fight.enemies(actor) if not foe.dead])
    bars = {foe.id: _why_not(fight, actor, foe, blow) for foe in living}
    likely = sorted(living, key=lambda foe: (not foe.standing, bars[foe.id], foe.hidden))
    details = ((foe, _detail(between(fight, actor, foe), foe)) for foe in likely)
    return [target_choice(foe, bars[foe.id], each, each) for foe, each in details]


def _why_not(fight: Firefight, actor: Character, foe: Character, blow: bool) -> str:
    melee = blow or actor.wielded is None or actor.wielded.melee
    return blocked(fight, actor, foe) or "out of reach" * (melee and not fight.beside(actor, foe))


def _detail(metres: int | None, foe: Character) -> str:
    notes = {f"{metres} m": metres is not None, "down": not foe.standing}
    return ", ".join(note for note, true in notes.items() if true)


def target_arg(prompt: str, *, blast: bool = False, blow: bool = False) -> Arg:
    offer = partial(_offer, blow=blow)
    arg = Arg(prompt, choices=offer, default=lambda *of: likeliest(offer(*of)))
    return or_a_blast(arg) if blast else arg


def require_target(actor: Character, target: Character, table: Table) -> None:
    if target is actor:
        table.require(False, f"{actor.name} needs somebody else to attack.")
    if target.dead:
        table.require(False, f"{target.name} is already dead.")
