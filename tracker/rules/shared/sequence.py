"""Rounds in which units take their turns one after another, in a ranked order."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar

from tracker.engine import turns
from tracker.engine.fields import Field
from tracker.engine.meanings import Slot
from tracker.engine.ruleset import RuleSet
from tracker.engine.state import Fight, Unit
from tracker.engine.table import Table


class RankedUnit(Unit, kw_only=True):
    place: Annotated[
        int | None, Field("its place in the order, whatever the rules say", "moment", low=1)
    ] = None

    @property
    def down(self) -> bool:
        """Whether it has fallen, and so is not searched for."""
        return False


U = TypeVar("U", bound=RankedUnit)


class RankedFight(Fight[U], kw_only=True):
    order: list[str] = []  # an id appears once for each turn that the unit has
    taken: list[str] = []  # an id for each turn that has been taken
    passed: list[str] = []  # units that could not act when their turn came


F = TypeVar("F", bound=RankedFight[Any])


def end_turn(fight: RankedFight[U], unit: U, table: Table) -> None:
    """End this unit's turn. One that the GM let act out of turn takes nobody's."""
    if fight.active == unit.id:
        fight.taken.append(unit.id)
        turns.end_turn(fight, table)


class RankedRules(RuleSet[F, U]):
    """The turn goes to the first in order who can act and has a turn left."""

    @abstractmethod
    def rank(self, fight: F) -> list[str]:
        """The order by the rules. It is taken as a round starts, and after `add` and `set`."""

    def can_act(self, fight: F, unit: U) -> bool:
        return self.standing(fight, unit)

    def slot_note(self, fight: F, unit: U, turn: int, side: str | None) -> str:
        """A word beside a unit's `turn`th slot of the round, from 0."""
        return ""

    def begin_turn(self, fight: F, unit: U, table: Table) -> None:
        """Override to add what happens as a turn starts. It may end the turn at once."""
        turns.begin_turn(fight, unit, table)

    def reorder(self, fight: F) -> None:
        order = self.rank(fight)
        moved = [unit for unit in fight.units.values() if unit.place and unit.id in order]
        for unit in moved:
            order.remove(unit.id)
        for unit in sorted(moved, key=lambda unit: unit.place):
            order.insert(unit.place - 1, unit.id)
        fight.order = order
        if fight.mustering:  # the first turn goes to the first in order, not the first to be added
            fight.active, fight.round_over = None, False

    def start_round(self, fight: F, table: Table) -> None:
        fight.taken, fight.passed = [], []
        self.reorder(fight)

    def enlist(self, fight: F, unit: U, given: Mapping[str, Any], table: Table) -> None:
        # Once, for the last to arrive: by then all of them are complete.
        if fight.round and unit.id == next(reversed(fight.units)):
            self.reorder(fight)

    def corrected(self, fight: F, unit: U, before: U, table: Table) -> None:
        self.reorder(fight)

    def option_changed(self, fight: F, name: str, table: Table) -> None:
        self.reorder(fight)

    def discharge(self, fight: F, unit: U, table: Table) -> None:
        for ids in (fight.order, fight.taken, fight.passed):
            ids[:] = [each for each in ids if each != unit.id]

    def pass_turn(self, fight: F, table: Table) -> None:
        if fight.active:
            unit = fight.units[fight.active]
            table.announce(f"{unit.name} ends the turn.", unit, tone="quiet")
            end_turn(fight, unit, table)
        else:
            turns.finish_round(fight, table)

    def settle(self, fight: F, table: Table) -> None:
        while fight.units and not fight.round_over:
            if fight.active is None:
                self._advance(fight, table)
            elif self.can_act(fight, fight.units[fight.active]):
                return
            else:
                end_turn(fight, fight.units[fight.active], table)

    def _advance(self, fight: F, table: Table) -> None:
        for unit, _, taken in self._slots(fight):
            if taken:
                continue
            if self.can_act(fight, unit):
                self.begin_turn(fight, unit, table)
                return
            if unit.id not in fight.passed:
                fight.passed.append(unit.id)
                turns.pass_over(fight, unit, table)
        turns.finish_round(fight, table)

    def _slots(self, fight: F) -> Iterator[tuple[U, int, bool]]:
        """Each slot's unit, which of its turns that is, and whether it has been taken."""
        taken, seen = Counter(fight.taken), Counter[str]()
        for unit_id in fight.order:
            yield fight.units[unit_id], seen[unit_id], seen[unit_id] < taken[unit_id]
            seen[unit_id] += 1

    def order(self, fight: F, side: str | None) -> Sequence[Slot]:
        slots, active = [], fight.active
        for unit, turn, taken in self._slots(fight):
            state: Literal["waiting", "active", "done", "out"] = "waiting"
            if unit.id == active and not taken:
                state, active = "active", None
            elif not (self.can_act(fight, unit) or (taken and self.standing(fight, unit))):
                state = "out"
            elif taken or fight.round_over:
                state = "done"
            slots.append(Slot(unit.id, state, self.slot_note(fight, unit, turn, side)))
        return slots
