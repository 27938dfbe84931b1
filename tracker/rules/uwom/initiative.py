"""Initiative: given, or a d6 that is rolled for the fight or for each round."""

from collections.abc import Iterable
from itertools import islice
from typing import cast

from tracker.engine.questions import Ask, reference
from tracker.engine.table import Table
from tracker.rules.shared.initiative import initiative_command, take_initiative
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
    def own() -> int:
        face = table.die(ask, f"{figure.name}'s initiative", by=figure, unasked=not asked)
        if fight.round:  # at the opening, these would bury the scenario's own words
            table.say(f"{figure.name} rolls {face} on a d6 for initiative.", tone="quiet")
        return face

    take_initiative(fight.options.group_initiative, figure, rolled, own)


def start_round(fight: Melee, table: Table) -> None:
    if fight.round > 1 and fight.options.initiative == "each-round":
        standing = [each for each in fight.units.values() if not each.defeated]
        standing.sort(key=lambda each: not each.hero)  # a side's roll is a player's to make
        for index, figure in enumerate(standing):
            roll(fight, figure, islice(standing, index), table, asked=figure.hero, ask=INITIATIVE)


def _heroes(table: Table, actor: None) -> str | None:
    heroes = (e for e in table.fight.units.values() if e.hero and e.side == table.fight.players)
    return ",".join(map(reference, heroes)) or None


def _again(fight: Melee, figure: Figure, rolled: Iterable[Figure], table: Table) -> None:
    roll(fight, figure, rolled, table, asked=True)
    cast(RankedRules[Melee, Figure], table.rules).reorder(fight)


initiative = initiative_command(
    _ROLL, _again, lambda fight: not (fight.joined or fight.taken), _heroes
)
