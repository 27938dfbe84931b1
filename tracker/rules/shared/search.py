"""Looking for enemies that the GM keeps `hidden`. Each game has its own roll for it."""

from collections.abc import Sequence

from tracker.engine.table import Table
from tracker.rules.shared.sequence import RankedFight, U


def lurkers(fight: RankedFight[U], unit: U) -> list[U]:
    return [foe for foe in fight.enemies(unit) if foe.hidden and not foe.down]


def worth_searching(fight: RankedFight[U], unit: U) -> bool:
    """Whether the fight goes on against somebody unseen, as the GM would let a side know."""
    return bool(lurkers(fight, unit))


def conclude(actor: U, found: Sequence[U], working: str, table: Table) -> None:
    """The first of `found` appears."""
    text = f"{actor.name} searches: {working}"
    table.say(text, public=f"{actor.name} searches.", own=actor.for_its_side(text), about=[actor])
    if found:
        table.unhide(found[0])
