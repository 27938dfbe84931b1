"""Units may have squares with no map. Still, only one conscious unit may be in each."""

from tracker.engine.errors import Malformed
from tracker.engine.meanings import Place
from tracker.engine.table import Table
from tracker.rules.shared.mapped.placing import held_by
from tracker.rules.shared.mapped.state import place_of
from tracker.rules.snapshot.state import SnapshotFight, Trooper


def occupants(fight: SnapshotFight, but: Trooper) -> dict[Place, Trooper]:
    """The unconscious and the dead do not count."""
    others = (unit for unit in fight.units.values() if unit is not but)
    return {place_of(unit.at): unit for unit in others if unit.at and unit.conscious}


def _holder(fight: SnapshotFight, unit: Trooper) -> Trooper | None:
    return (
        occupants(fight, unit).get(place_of(unit.at))
        if unit.at and unit.conscious and not unit.away
        else None
    )


def claim_square(fight: SnapshotFight, unit: Trooper, table: Table) -> None:
    if holder := _holder(fight, unit):
        table.require(False, held_by(holder))


def check_arrivals(fight: SnapshotFight, table: Table) -> None:
    """Units that are not yet in the order need squares of their own."""
    settled, first = set(fight.order), dict[Place, Trooper]()
    for unit in fight.units.values():
        holder = first.setdefault(place_of(unit.at), unit) if unit.at and unit.conscious else unit
        if holder is unit or unit.id in settled:
            continue
        if not fight.round:
            raise Malformed(f"{unit.name} needs a square of its own. {held_by(holder)}")
        table.require(False, held_by(holder))


def come_round(fight: SnapshotFight, unit: Trooper, table: Table) -> None:
    """Somebody may have stepped over it while it was down. That is no reason to stay down."""
    if holder := _holder(fight, unit):
        table.say(f"  {held_by(holder)} Move one of them.", tone="warn")
        if table.logging:
            fight.reminding.append(f"{unit.name} has woken under {holder.name}. Move one of them.")
