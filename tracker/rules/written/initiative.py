"""Initiative, for a game that rolls it."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from tracker.engine.questions import Ask, Prompt, Told
from tracker.engine.table import Table
from tracker.engine.text import signed
from tracker.engine.tree import as_text, located
from tracker.rules.shared.initiative import TOTALS, initiative_command, take_initiative
from tracker.rules.written.dice.formulas import Cast, Formula, formula
from tracker.rules.written.dice.throwing import throw
from tracker.rules.written.outline.game import Game, game_of, scene_of
from tracker.rules.written.outline.state import Combat, Fighter

_ROLL = Ask("roll", "each unit's dice, in turn", players=True)
INITIATIVE = Ask("initiative", "the dice for a new round's initiative", players=True)


def read_formula(game: Game) -> Formula:
    with located(text := as_text(game.outline.turns["initiative"], "initiative")):
        return formula(text, game.scope("it"))


def roll(
    unit: Fighter, rolled: Iterable[Fighter], table: Table, *, asked: bool, ask: Ask = _ROLL
) -> None:
    fight: Any = table.fight
    grouping = fight.options.group_initiative

    def own() -> int:
        scene = scene_of(table, unit)
        who = f"Initiative for {unit.side if grouping == 'side' else unit.name}"
        cast: Cast = game_of(table).initiative_dice(scene)
        if asked and (total := table.total(ask)) is not None:
            table.say(f"{who}: {total}.", tone="quiet")
            return total
        dials = [TOTALS] * (ask is _ROLL and not table.rolled)
        prompt = Prompt(f"{who}: {cast}", dials, told=Told(who), totalled=not dials)
        fallen = throw(scene, cast, ask, lambda _: prompt, unasked=not asked)
        if fight.round:  # at the opening, these would bury the scenario's own words
            table.say(f"{who}: {cast.working(fallen)}.", tone="quiet")
        return cast.natural(fallen) + cast.plus

    take_initiative(grouping, unit, rolled, own)


def start_round(fight: Any, table: Table) -> None:
    if fight.round > 1 and fight.options.initiative == "each-round":
        players = fight.players
        living = [each for each in fight.units.values() if each.fate != "dead"]
        for index, unit in enumerate(living):
            roll(unit, islice(living, index), table, asked=unit.side == players, ask=INITIATIVE)


def follow(fight: Combat, unit: Fighter, before: Fighter, table: Table) -> None:
    """Figures that are entered before the fight begins count for the dice that it has rolled."""
    if (
        unit.rolled_initiative
        and unit.initiative is not None
        and fight.round == 1
        and _unbegun(fight)
    ):
        dice = game_of(table).initiative_dice
        if more := dice(scene_of(table, unit)).plus - dice(scene_of(table, before)).plus:
            old, unit.initiative = unit.initiative, unit.initiative + more
            table.say(
                f"Initiative for {unit.name}: {old} {signed(more)} = {unit.initiative}.",
                tone="quiet",
            )
            fight.active = None  # the turn goes to whoever is first now


def _again(fight: Combat, unit: Fighter, rolled: Iterable[Fighter], table: Table) -> None:
    roll(unit, rolled, table, asked=True)
    game_of(table).reorder(fight)


def _unbegun(fight: Combat) -> bool:
    active = fight.units.get(fight.active or "")
    return not (fight.taken or fight.round_over or (active and active.acts))


initiative = initiative_command(_ROLL, _again, _unbegun)
