"""Initiative: given, or a d6 that is rolled for the fight or for each round."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, cast

from tracker.engine.commands import Arg, command
from tracker.engine.questions import Ask, reference
from tracker.engine.table import Table
from tracker.rules.shared.initiative import group_roll
from tracker.rules.shared.sequence import RankedRules
from tracker.rules.uwom.state import Figure, Melee

_ROLL = Ask("roll", "each figure's d6", sides=6, players=True)
INITIATIVE = Ask(
    "initiative", "the d6s for a new round's initiative, heroes first", sides=6, players=True
)


def roll(
    fight: Melee,
    figure: Figure,
    rolled: Iterable[Figure],
    table: Table,
    *,
    asked: bool,
    ask: Ask = _ROLL,
) -> None:
    """Unless one of those who have `rolled` did so for its group."""
    figure.initiative = group_roll(fight.options.group_initiative, figure, rolled)
    if figure.initiative is None:
        prompt = f"{figure.name}'s initiative"
        figure.initiative = table.die(ask, prompt, by=figure, unasked=not asked)
        if fight.round:  # at the opening, these would bury the scenario's own words
            text = f"{figure.name} rolls {figure.initiative} on a d6 for initiative."
            table.say(text, tone="quiet")
    figure.rolled_initiative = True


def start_round(fight: Melee, table: Table) -> None:
    if fight.round > 1 and fight.options.initiative == "each-round":
        standing = [each for each in fight.units.values() if not each.defeated]
        standing.sort(key=lambda each: not each.hero)  # a side's roll is a player's to make
        for index, figure in enumerate(standing):
            roll(fight, figure, islice(standing, index), table, asked=figure.hero, ask=INITIATIVE)


def _heroes(table: Table, actor: None) -> str | None:
    heroes = (e for e in table.fight.units.values() if e.hero and e.side == table.fight.players)
    return ",".join(map(reference, heroes)) or None


@command("initiative", key="j", asks=(_ROLL,), available=lambda fight, unit: not fight.joined)
def initiative(
    fight: Melee,
    table: Table,
    units: Annotated[list[Figure], Arg("Who rolls initiative?", default=_heroes)],
) -> None:
    """Roll initiative again, or enter the players' own d6s. The order changes at once."""
    for index, figure in enumerate(units):
        roll(fight, figure, islice(units, index), table, asked=True)
    cast(RankedRules[Melee, Figure], table.rules).reorder(fight)
    if not (fight.joined or fight.taken):  # nobody has acted, so the new first goes first
        fight.active = None
