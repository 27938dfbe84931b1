"""What a step may do to a unit, found by running it on copies of the fight."""

from typing import Any

from msgspec.structs import replace

from tracker.effects.scene import Scene, Step
from tracker.engine.questions import Stakes
from tracker.engine.state import Unit, clone
from tracker.engine.table import Table
from tracker.rules.written.effects.passing import errand, facts, with_errand
from tracker.rules.written.outline.game import fight_of, game_of, scene_of
from tracker.rules.written.outline.state import Fighter

_MOST_UNITS = 100  # in a fight that is copied for each way that the dice can fall


def stakes(scene: Scene, step: Step, victim: Fighter) -> Stakes | None:
    """The scene has stopped for the step's first dice. Its end is the victim's first new status."""
    if len(scene.fight.units) > _MOST_UNITS:
        return None
    names, its = facts(scene), errand(scene)

    def fate(table: Table) -> str:
        fight = table.fight = clone(scene.fight)

        def twin(value: Any) -> Any:
            return fight.everyone[value.id] if isinstance(value, Unit) else value

        weapon, own = scene.weapon and clone(scene.weapon), {k: twin(v) for k, v in names.items()}
        copy = scene_of(table, twin(scene.it), twin(scene.other), weapon, own)
        copy.them = twin(scene.them)
        step(with_errand(copy, replace(its, record={}, thrown=dict(its.thrown))))
        game, after = game_of(table), twin(victim)
        game.notice(fight_of(table), after, table)
        new = (each for each in game.shown(after) if each not in victim.statuses)
        return next(new, "").replace("_", " ")

    return Stakes(victim.name, fate)
