"""The weapons that an action is for, and those that it uses on the one who takes it."""

from collections.abc import Sequence
from typing import Any

from tracker.effects.expressions import expression
from tracker.effects.scene import Getter
from tracker.engine.tree import as_text, located
from tracker.rules.written.actions.heading import Heading
from tracker.rules.written.outline.game import Game, still
from tracker.rules.written.outline.state import Combat, Fighter


class Arms:
    def __init__(self, game: Game, heading: Heading) -> None:
        self.action, self._unarmed = heading.name, game.outline.unarmed
        self.suits, self.inward = (_test(game, heading, key) for key in ("with", "on itself"))

    def is_inward(self, fight: Combat, unit: Fighter, weapon: Any) -> bool:
        if not (weapon and self.inward):
            return False
        scene = still(fight, unit)
        scene.weapon = weapon
        return bool(self.inward(scene))

    def unasked(self, fight: Combat, unit: Fighter) -> Sequence[Any]:
        """Those that it may use on a target, though none was named."""
        suited = self.among(fight, unit, unit.carried)
        return [e for e in suited if not self.is_inward(fight, unit, e)] if self.inward else suited

    def among(self, fight: Combat, unit: Fighter, weapons: Sequence[Any]) -> Sequence[Any]:
        if self.suits is None:
            return weapons
        scene, found = still(fight, unit), []
        for scene.weapon in filter(None, weapons):
            if self.suits(scene):
                found.append(scene.weapon)
        return found

    def any_for(self, fight: Combat, unit: Fighter) -> bool:
        return bool(self.among(fight, unit, [*unit.carried, self._unarmed]))


def _test(game: Game, heading: Heading, key: str) -> Getter | None:
    with located(tree := heading.keys.get(key, "")):
        text = as_text(tree, key)
        return expression(text, game.scope("it"), bool).get if text else None
