"""What the two Traveller rule sets do alike."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from tracker.engine.errors import Malformed
from tracker.engine.meanings import Fate, Section
from tracker.engine.table import Table
from tracker.rules.shared.mapped.ruleset import MappedRules
from tracker.rules.shared.traveller.character import AnyTravellerFight, Body, C, Character
from tracker.rules.shared.traveller.first_aid import harm, mend, rest_up
from tracker.rules.shared.traveller.notation import PHYSICAL
from tracker.rules.shared.traveller.ranges import remember, start_again
from tracker.rules.shared.traveller.sheet import character_sheet
from tracker.rules.shared.traveller.wounds import WOUND_ASKS, follow

F = TypeVar("F", bound=AnyTravellerFight)


class TravellerRules(MappedRules[F, C]):
    wound_asks = WOUND_ASKS

    @abstractmethod
    def health_changed(self, fight: F, unit: C, before: Body, wound: int, table: Table) -> None:
        """Report its state, and apply a wound of so many points; 0 for healing and corrections."""

    def complete(self, fight: F, unit: C, given: Mapping[str, Any], table: Table) -> None:
        """The game's own part of `enlist`, once the unit's stats are filled in."""

    def adjust(self, fight: F, unit: C, before: C, table: Table) -> None:
        """The game's own part of `corrected`, once the unit's stats are settled."""

    def enlist(self, fight: F, unit: C, given: Mapping[str, Any], table: Table) -> None:
        _fill_body(unit)
        self.complete(fight, unit, given, table)
        super().enlist(fight, unit, given, table)

    def corrected(self, fight: F, unit: C, before: C, table: Table) -> None:
        # Under a new UPP, a stat that the GM left alone keeps its wounds.
        stats = zip(unit.body, before.body, unit.full, before.lost, strict=True)
        unit.body = Body(
            *(max(0, full - lost) if now == old else now for now, old, full, lost in stats)
        )
        _fill_body(unit)
        if unit.range_ != before.range_:
            start_again(fight, unit)
        self.adjust(fight, unit, before, table)
        if (unit.body, unit.full) != (before.body, before.full):
            follow(unit, before.body, table)
        super().corrected(fight, unit, before, table)

    def copy_range(self, before: F, old: tuple[C, C], fight: F, new: tuple[C, C]) -> None:
        if band := old[0].bands.get(old[1].id):
            remember(*new, band)

    def portable(self, fight: F, unit: C, fields: dict[str, Any]) -> None:
        for stat, lost in zip(PHYSICAL, unit.lost, strict=True):
            if not lost:
                fields.pop(stat.lower(), None)

    def damage(self, fight: F, unit: C, amount: int, table: Table) -> None:
        harm(unit, amount, table)

    def heal(self, fight: F, unit: C, amount: int, table: Table) -> None:
        mend(unit, amount, table)

    def recuperate(self, fight: F, unit: C, minutes: int, table: Table) -> None:
        if minutes:
            rest_up(unit, table)

    def standing(self, fight: F, unit: C) -> bool:
        return unit.conscious

    def fate(self, fight: F, unit: C) -> Fate:
        return "" if self.standing(fight, unit) else "dead" if unit.dead else "down"

    def claim_turn(self, fight: F, unit: C, table: Table) -> None:
        if not self.standing(fight, unit):
            table.require(False, f"{unit.name} is {unit.body.words}.")
        super().claim_turn(fight, unit, table)

    def slot_note(self, fight: F, unit: C, turn: int, side: str | None) -> str:
        if not unit.conscious:
            return ""
        return "unarmed" if unit.wielded.fists else unit.wielded.name

    def sheet(self, fight: F, unit: C, side: str | None) -> Sequence[Section]:
        return character_sheet(unit)

    def faults(self, fight: F) -> Iterator[str]:
        yield from super().faults(fight)
        if sorted(fight.order) != sorted(fight.units):
            yield "the order does not hold each unit once"
        if len(set(fight.taken)) < len(fight.taken):
            yield "a unit has had two turns"
        for unit in fight.everyone.values():
            if min(unit.lost) < 0:
                yield f"{unit.name} has {unit.body}, over its UPP of {unit.upp}"


def _fill_body(unit: Character) -> None:
    """Write in the stats that were not given, and refuse any that is over its full value."""
    unit.body = body = unit.body
    for stat, now, full in zip(PHYSICAL, body, unit.full, strict=True):
        if now > full:
            raise Malformed(
                f"{unit.name}'s {stat} is at most {full}, by the UPP {unit.upp}. "
                f"{stat.lower()} is its wounded value; to raise it to {now}, change upp."
            )
