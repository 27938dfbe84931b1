"""Initiative, for a game that rolls it."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Any

from tracker.engine.commands import Arg, command
from tracker.engine.questions import Ask, Prompt, Told, reference
from tracker.engine.table import Table
from tracker.engine.tree import as_text, located
from tracker.rules.shared.initiative import group_roll
from tracker.rules.written.dice.formulas import Formula, formula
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
    """Unless one of those who have `rolled` did so for its group."""
    fight: Any = table.fight
    fellows = (each for each in rolled if each.hidden == unit.hidden)  # or it would betray them
    unit.initiative = group_roll(fight.options.group_initiative, unit, fellows)
    if unit.initiative is None:
        scene, who = scene_of(table, unit), f"{unit.name}'s initiative"
        cast = game_of(table).initiative_dice(scene)
        prompt = Prompt(f"{who}: {cast}", told=Told(who))
        fallen = throw(scene, cast, ask, lambda _: prompt, unasked=not asked)
        unit.initiative = cast.natural(fallen) + cast.plus
        if fight.round:  # at the opening, these would bury the scenario's own words
            table.say(f"{who}: {cast.working(fallen)}.", tone="quiet")
    unit.rolled_initiative = True


def start_round(fight: Any, table: Table) -> None:
    if fight.round > 1 and fight.options.initiative == "each-round":
        players = fight.players
        living = [each for each in fight.units.values() if each.fate != "dead"]
        for index, unit in enumerate(living):
            roll(unit, islice(living, index), table, asked=unit.side == players, ask=INITIATIVE)


def _players(table: Table, actor: None) -> str | None:
    side = table.fight.players
    return ",".join(reference(e) for e in table.fight.units.values() if e.side == side) or None


def _unbegun(fight: Combat, unit: object = None) -> bool:
    return fight.round <= 1 and not (fight.taken or any(e.acts for e in fight.units.values()))


@command("initiative", key="j", asks=(_ROLL,), available=_unbegun)
def initiative(
    fight: Combat,
    table: Table,
    units: Annotated[list[Fighter], Arg("Who rolls initiative?", default=_players)],
) -> None:
    """Roll initiative again, or enter the players' own dice. The order changes at once."""
    for index, unit in enumerate(units):
        roll(unit, islice(units, index), table, asked=True)
    game_of(table).reorder(fight)
    if _unbegun(fight):  # so the new first goes first
        fight.active = None
