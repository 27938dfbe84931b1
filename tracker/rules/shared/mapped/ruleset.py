"""What a game in ranked order gets, and is asked, by being playable on a map of squares."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, TypeVar

from tracker.engine.errors import Malformed
from tracker.engine.meanings import Badge, Map
from tracker.engine.ruleset import LastKnown
from tracker.engine.table import Table
from tracker.rules.shared.mapped import charts, doors, placing
from tracker.rules.shared.mapped.looking import explored, look, note_changes
from tracker.rules.shared.mapped.state import FORCED, AnyMapped, M, Sighting
from tracker.rules.shared.mapped.view import square_map
from tracker.rules.shared.sequence import RankedRules
from tracker.space import cells
from tracker.space.drawing import SQUARES
from tracker.space.editing import map_command
from tracker.space.squares.plan import Door, plan_of

F = TypeVar("F", bound=AnyMapped)


def _redrawn(fight: AnyMapped, before: str, table: Table) -> None:
    if not fight.map:
        fight.recalled = {}
        for unit in fight.everyone.values():
            unit.at, unit.seen_at, unit.seen_by, unit.sightings = "", "", [], {}
        return
    for unit in () if before else fight.everyone.values():  # until now, all were in view
        unit.seen_by = [side for side in fight.viewers if side != unit.side]
    for side in fight.explored:
        known = explored(fight, side) & fight.plan.everywhere
        fight.explored[side] = cells.as_text(known, fight.plan.rows)
    placing.refit(fight, plan_of(before).floor if before else 0, table)
    note_changes(fight, before)


class MappedRules(RankedRules[F, M]):
    family_commands = (
        *RankedRules.family_commands,
        map_command(SQUARES, _redrawn),
        charts.chart,
        doors.open_,
        doors.close,
    )

    def pay_for_door(self, fight: F, unit: M, door: Door, table: Table) -> str:
        """Take what opening or closing it costs, and word that."""
        return ""

    def facings(self, fight: F) -> Mapping[str, str]:
        return {}

    def dangers(self, fight: F, side: str | None) -> Collection[str]:
        """The squares that are under fire, or on which something is about to go off."""
        return ()

    # Units

    def enlist(self, fight: F, unit: M, given: Mapping[str, Any], table: Table) -> None:
        if unit.at and fight.map:
            placing.arrive(fight, unit, table)
        elif unit.at:
            self._without_a_map(fight, unit)
        if fight.map and unit.id == next(reversed(fight.units)):
            fight.fresh_map = fight.fresh_map or fight.mustering
            placing.put_on_the_map(fight)
            look(fight, table)
        super().enlist(fight, unit, given, table)

    def corrected(self, fight: F, unit: M, before: M, table: Table) -> None:
        if unit.at != before.at and fight.map:
            if not unit.at:
                raise Malformed(f"On a map, {unit.name} needs a square. It may flee instead.")
            placing.check_square(fight, unit, table)
        elif unit.at != before.at and unit.at:
            self._without_a_map(fight, unit)
        super().corrected(fight, unit, before, table)

    def _without_a_map(self, fight: F, unit: M) -> None:
        if not fight.takes_squares:
            raise Malformed("This fight has no map, so there is no square to be at.")
        unit.at = unit.at.removeprefix(FORCED)

    def rejoin(self, fight: F, unit: M, table: Table) -> None:
        if fight.map:
            if unit.at and placing.bar_to_standing(fight, unit, unit.square):
                placing.gather_round(fight, [unit], unit.square)
                table.say(f"  {unit.name} cannot have its old square, and is at {unit.at}.")
            placing.put_on_the_map(fight)
            unit.seen_by = []
            look(fight, table)
        super().rejoin(fight, unit, table)

    # Turns

    def claim_turn(self, fight: F, unit: M, table: Table) -> None:
        fight.fresh_map = False
        super().claim_turn(fight, unit, table)

    def settle(self, fight: F, table: Table) -> None:
        super().settle(fight, table)
        if fight.map and table.logging:
            look(fight, table)

    # The board

    def sees(self, fight: F, side: str, unit: M) -> bool:
        return fight.sees(side, unit)

    def knows_of(self, fight: F, side: str, unit: M) -> bool:
        return side in unit.sightings or fight.sees(side, unit)

    def is_being_set(self, fight: F) -> bool:
        return fight.mustering or (fight.fresh_map and fight.round == 1 and not fight.taken)

    def forget(self, fight: F, side: str) -> None:
        fight.explored.pop(side, None)
        fight.recalled.pop(side, None)
        for unit in fight.everyone.values():
            unit.seen_by = [each for each in unit.seen_by if each != side]
            unit.sightings.pop(side, None)

    def last_known(self, fight: F, unit: M, side: str) -> LastKnown:
        sighting = unit.sightings.get(side) or Sighting("")
        return LastKnown([*sighting.signs, Badge("out-of-sight", "quiet")], sighting.fate)

    def map(self, fight: F, side: str | None) -> Map | None:
        if not fight.map:
            return None
        return square_map(fight, side, self.facings(fight), self.dangers(fight, side))

    def faults(self, fight: F) -> Iterator[str]:
        for unit in fight.units.values() if fight.map else ():
            if cells.name(unit.square) != unit.at or not fight.plan.everywhere >> unit.square & 1:
                yield f"{unit.name} is not on the map"
