"""What must be true of every fight between commands."""

from collections.abc import Iterator

from tracker.engine.ruleset import Rules
from tracker.engine.state import AnyFight


def stray_ids(rules: Rules, fight: AnyFight) -> Iterator[str]:
    if any(key != unit.id for key, unit in fight.units.items()):
        yield "a unit is filed under another's id"
    if any(
        key != unit.id or key in fight.units or not unit.away for key, unit in fight.away.items()
    ):
        yield "a unit is kept off the field for no reason"
    if fight.active is not None and fight.active not in fight.units:
        yield "the active unit is not in the fight"
    if any(slot.unit not in fight.units for slot in rules.order(fight, None)):
        yield "the order holds a unit that is not in the fight"


def faults(rules: Rules, fight: AnyFight) -> Iterator[str]:
    yield from stray_ids(rules, fight)
    if fight.active is not None and fight.round_over:
        yield "a unit is active after the round is over"
    for unit in fight.everyone.values():
        row = rules.row(fight, unit, None)
        for pool in (*row.pools, *row.health):
            if pool.value < 0 or pool.locked > pool.value:
                yield f"{unit.name}'s {pool.name} is {pool.value}, with {pool.locked} locked"
    yield from rules.faults(fight)
