"""What an action's key would come to, for the questions that are asked before it is taken."""

from typing import Any

from tracker.engine.bookkeeping import kit
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.rules.written.actions.workings import Workings
from tracker.rules.written.outline.game import fight_of, game_of
from tracker.rules.written.outline.state import Fighter


def meant(action: Workings, table: Table, actor: Fighter) -> Any:
    """The weapon that has been chosen, or that a key prefers against whoever has the turn."""
    fight = fight_of(table)
    target = fight.units.get(fight.active or "", actor)
    if (chosen := kit.chosen(table, actor)) or not table.guided:
        return chosen
    given = {"dm": 0, fold(action.heading.waiver): target is not actor}
    scenes = (action.scene(fight, actor, target, each, given, table) for each in actor.carried)
    return next((scene.weapon for scene in scenes if action.prefers(scene)), None)


def reaches(action: Workings, table: Table, actor: Fighter, target: Fighter) -> bool:
    """With the weapon that has been chosen, or else any that a key would fall back on."""
    fight, game = fight_of(table), game_of(table)
    first = kit.chosen(table, actor) if actor.id == fight.active else meant(action, table, actor)
    if not (weapons := list(filter(None, [first]))):
        weapons = [each for each in action.arms.unasked(fight, actor) if not each.dropped]
        weapons = weapons if game.draws_freely else weapons[:1]
    given = {"dm": 0, fold(action.heading.waiver): actor.id != fight.active}
    return not all(
        action.falls_short(action.scene(fight, actor, target, each, given, table))
        for each in weapons or filter(None, [game.outline.unarmed])
    )


def likeliest_to_react(action: Workings, table: Table) -> Fighter | None:
    """A foe that the active unit has walked away from, or that has a weapon meant for this."""
    fight, given = fight_of(table), {"dm": 0, fold(action.heading.waiver): True}
    if not (target := fight.units.get(fight.active or "")):
        return None
    for foe in sorted(fight.enemies(target), key=lambda each: each.id not in target.partings):
        for weapon in foe.carried or filter(None, [game_of(table).outline.unarmed]):
            scene = action.scene(fight, foe, target, weapon, given, table)
            called = foe.id in target.partings or action.prefers(scene)
            if called and not (action.bar(scene) or action.lack(scene)):
                return foe
    return None
