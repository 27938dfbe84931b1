"""The weapons that an action is for, where its `with` says that not all are."""

from collections.abc import Sequence
from typing import Any

from tracker.effects.expressions import expression
from tracker.engine.tree import as_text, located
from tracker.rules.written.actions.heading import Heading
from tracker.rules.written.outline.game import Game, still
from tracker.rules.written.outline.state import Combat, Fighter


class Arms:
    def __init__(self, game: Game, heading: Heading) -> None:
        self.action, self._unarmed = heading.name, game.outline.unarmed
        with located(tree := heading.keys.get("with", "")):
            text = as_text(tree, "with")
            self.suits = expression(text, game.scope("it"), bool).get if text else None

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
