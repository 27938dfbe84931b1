"""Rounds in which units take their turns one after another, in a ranked order."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import filterfalse
from typing import Annotated, Any, Literal, TypeVar

from tracker.engine.bookkeeping import turns
from tracker.engine.commands import Arg, Command, Players, command
from tracker.engine.errors import Malformed
from tracker.engine.fields import Field
from tracker.engine.meanings import Slot
from tracker.engine.ruleset import RuleSet, rules_of
from tracker.engine.state import Fight, Record, Unit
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


class Delay(Record):
    """One of a unit's turns in this round, counted from 0, put after one of another's."""

    unit: str
    turn: int
    after: str = ""  # with none, it goes last
    its_turn: int = 0


class RankedFight(Fight[U], kw_only=True):
    order: list[str] = []  # an id appears once for each turn that the unit has
    taken: list[str] = []  # an id for each turn that has been taken
    passed: list[str] = []  # units that could not act when their turn came
    delays: list[Delay] = []  # this round's, as they were given


F = TypeVar("F", bound=RankedFight[Any])


def end_turn(fight: RankedFight[U], unit: U, table: Table) -> None:
    """End this unit's turn. One that the GM let act out of turn takes nobody's."""
    if fight.active == unit.id:
        fight.taken.append(unit.id)
        turns.end_turn(fight, table)


def _yet_to_act(table: Table, actor: RankedUnit | None) -> list[RankedUnit]:
    fight, slots = table.fight, rules_of(table).order(table.fight, None)
    waiting = dict.fromkeys(slot.unit for slot in slots if slot.state == "waiting")
    return [fight.units[each] for each in waiting if not actor or each != actor.id]


def _last(table: Table, actor: RankedUnit | None) -> RankedUnit | None:
    waiting = _yet_to_act(table, actor)
    table.require(waiting, "Nobody else has a turn left in this round.")
    return waiting[-1] if waiting else None


_AFTER = Arg(
    "{actor} waits for whom?", choices=_yet_to_act, default=_last, asked=True, metavar="UNIT"
)


@command("delay", key="D", turn=True, players=Players("after"))
def delay(
    fight: RankedFight[RankedUnit],
    table: Table,
    actor: RankedUnit,
    *,
    after: Annotated[RankedUnit | None, _AFTER] = None,
) -> None:
    """Take this turn after another unit's, or else last, in this round only."""
    waiting = _yet_to_act(table, actor)
    if not (any(each is after for each in waiting) if after else waiting):
        who = f"{after.name} has no" if after else "Nobody else has a"
        raise Malformed(f"{who} turn left in this round to wait for.")
    turn = fight.taken.count(actor.id)
    whose = (after.id, fight.taken.count(after.id)) if after else ("", 0)
    fight.delays.append(Delay(actor.id, turn, *whose))
    fight.order = _delayed(fight.order, fight.delays[-1:])
    if fight.active == actor.id:
        fight.active = None
    text = f"{actor.name} delays until {f'after {after.name}' if after else 'last'}."
    table.say(text, tone="info", public=f"{actor.name} delays.", about=[actor])


def _delayed(order: list[str], delays: Sequence[Delay]) -> list[str]:
    for each in delays:
        own = [index for index, unit in enumerate(order) if unit == each.unit][each.turn :]
        if own:
            order = order[: own[0]] + order[own[0] + 1 :]
            theirs = [n for n, unit in enumerate(order) if unit == each.after][each.its_turn :]
            order.insert(theirs[0] + 1 if theirs else len(order), each.unit)
    return order


def _still_to_come(fight: RankedFight[U]) -> Iterable[str]:
    """The slots that have not been taken."""
    left = fight.order.copy()
    if len(left) == len(set(left)):  # a turn each
        return filterfalse(set(fight.taken).__contains__, left)
    for each in fight.taken:
        if each in left:
            left.remove(each)
    return left


def _has_delayed(fight: RankedFight[U], unit: U) -> bool:
    turn = unit.id, fight.taken.count(unit.id)
    return any((each.unit, each.turn) == turn for each in fight.delays)


class RankedRules(RuleSet[F, U]):
    """The turn goes to the first in order who can act and has a turn left."""

    family_commands: Sequence[Command] = (delay,)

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
        if moved := [unit for unit in fight.units.values() if unit.place and unit.id in order]:
            for unit in moved:
                order.remove(unit.id)
            for unit in sorted(moved, key=lambda unit: unit.place):
                order.insert(unit.place - 1, unit.id)
        fight.order = _delayed(order, fight.delays)
        if fight.mustering:  # the first turn goes to the first in order, not the first to be added
            fight.active, fight.round_over = None, False

    def start_round(self, fight: F, table: Table) -> None:
        fight.taken, fight.passed, fight.delays = [], [], []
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
        fight.delays = [each for each in fight.delays if each.unit != unit.id]

    def rejoin(self, fight: F, unit: U, table: Table) -> None:
        self.reorder(fight)

    def pay_to_reload(self, fight: F, unit: U, table: Table) -> None:
        end_turn(fight, unit, table)

    def pass_turn(self, fight: F, table: Table) -> None:
        if fight.active:
            unit = fight.units[fight.active]
            if table.logging:
                text = f"{unit.name} ends the turn."
                table.say(text, tone="quiet", public=text, about=[unit], kind="routine")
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
                if table.guided and not self.standing(fight, unit := fight.units[fight.active]):
                    # A GM who has not noticed presses n, and the next unit loses its turn.
                    fight.reminding.append(f"{unit.name} is down, so its turn has ended.")
                end_turn(fight, fight.units[fight.active], table)

    def _advance(self, fight: F, table: Table) -> None:
        passed = set(fight.passed)
        for unit_id in _still_to_come(fight):
            if self.can_act(fight, unit := fight.units[unit_id]):
                if fight.delays and _has_delayed(fight, unit):
                    fight.active = unit.id  # its turn began before it delayed
                else:
                    self.begin_turn(fight, unit, table)
                return
            if unit_id not in passed:
                passed.add(unit_id)
                fight.passed.append(unit_id)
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
