"""Initiative that is rolled: how often, for how many at once, and the command to roll it again."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Annotated, Any, Literal, Protocol

from tracker.engine.commands import Arg, Command
from tracker.engine.dice import split_faces
from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import Field
from tracker.engine.naming import stem_of
from tracker.engine.questions import TOTAL, Ask, Dial, reference
from tracker.engine.ruleset import rules_of
from tracker.engine.state import AnyFight, Unit, clone
from tracker.engine.table import Table
from tracker.engine.text import plural
from tracker.engine.verbs import setting

When = Annotated[Literal["once", "each-round"], Field("when it is rolled")]
Grouping = Literal["no", "copies", "side"]
Together = Annotated[Grouping, Field("one roll for all copies of a unit, or for a whole side")]

TOTALS = Dial(TOTAL, "totals", asks="totals")  # for players who do their own sums
_TOTAL = Ask("total", "a unit's initiative, when too few were given")


class Roller(Protocol):
    name: str
    side: str
    hidden: bool
    initiative: int | None
    rolled_initiative: bool


def take_initiative(
    grouping: Grouping, unit: Roller, rolled: Iterable[Roller], roll: Callable[[], int]
) -> None:
    """Its own `roll`, unless one of those who have `rolled` did so for its group.

    The hidden are a group apart, or their roll would betray them.
    """

    def is_fellow(each: Roller) -> bool:
        alike = each is not unit and (each.side, each.hidden) == (unit.side, unit.hidden)
        return alike and (grouping == "side" or stem_of(each.name) == stem_of(unit.name))

    fellows = () if grouping == "no" else filter(is_fellow, rolled)
    shared = next((each.initiative for each in fellows if each.rolled_initiative), None)
    unit.initiative, unit.rolled_initiative = roll() if shared is None else shared, True


def _the_players(table: Table, actor: None) -> str | None:
    side = table.fight.players
    return ",".join(reference(e) for e in table.fight.units.values() if e.side == side) or None


def _take_totals(units: Sequence[Unit], totals: Sequence[str], table: Table) -> None:
    for unit in units[len(totals) :] if table.interactive else ():
        totals = [*totals, str(table.number(_TOTAL, f"And {unit.name}'s total?", low=None))]
    if len(totals) != len(units):
        raise Malformed(f"Give {plural(len(units), 'total')}: {listed(e.name for e in units)}.")
    for unit, total in zip(units, totals, strict=True):
        before = clone(unit)
        setting.set_field(table.fight, unit, "initiative", total, table)
        table.say(f"Initiative for {unit.name}: {total}.", tone="quiet")
        rules_of(table).corrected(table.fight, unit, before, table)


def initiative_command(
    ask: Ask,
    roll: Callable[[Any, Any, Iterable[Any], Table], None],
    unbegun: Callable[[Any], bool],
    default: Callable[[Table, None], str | None] = _the_players,
) -> Command:
    """`roll` takes the fight, a unit, those who have rolled and the table, and mends the order."""

    def initiative(
        fight: AnyFight,
        table: Table,
        units: Annotated[list[Unit], Arg("Who rolls initiative?", default=default)],
        *,
        totals: Annotated[str, Arg("The totals of {whom}, in that order?", metavar="N,N")] = "",
    ) -> None:
        """Roll initiative again, or enter the players' own dice. The order changes at once."""
        afresh = unbegun(fight)
        if totals:
            _take_totals(units, split_faces(totals), table)
        for index, unit in enumerate(() if totals else units):
            roll(fight, unit, islice(units, index), table)
        if afresh:  # nobody has acted in this round, so the new first goes first
            fight.active = None

    def available(fight: AnyFight, unit: Unit) -> bool:
        return fight.round <= 1 and unbegun(fight)

    return Command("initiative", initiative, "j", asks=(ask,), available=available)
