"""The part of a game that is read only when somebody acts, to keep the first paint quick."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from tracker.effects.blocks import steps_of
from tracker.effects.scene import Step
from tracker.engine.moments import Value
from tracker.engine.order import Order
from tracker.engine.table import Table
from tracker.engine.tree import Tree
from tracker.rules.written.actions.acting import Attempt, pay_for
from tracker.rules.written.actions.foreseeing import likeliest_to_react, meant, reaches
from tracker.rules.written.actions.heading import Heading
from tracker.rules.written.actions.moving import move
from tracker.rules.written.actions.tactics import Repertoire, play
from tracker.rules.written.actions.workings import Workings
from tracker.rules.written.effects.dialect import GameDialect
from tracker.rules.written.outline.game import Game, fight_of
from tracker.rules.written.outline.state import Combat, Fighter
from tracker.rules.written.outline.values import Status


class Mechanics:
    def __init__(self, game: Game) -> None:
        self._game, self.dialect = game, GameDialect(game)
        self.actions: dict[str, Workings] = {}
        self.steps: dict[str, list[Step]] = {}  # `each turn`, `each round`, `rest`
        self.beginnings: dict[str, list[Step]] = {}  # by status

    def read(self, headings: dict[str, Heading], statuses: dict[str, Status]) -> None:
        game, outline = self._game, self._game.outline

        def steps(tree: Tree, place: str, *numbers: str) -> list[Step]:
            names = dict.fromkeys(numbers, Value(int, ""))
            names |= {"zones": Value(dict, "", holds=(bool,))} if place == "each turn" else {}
            return steps_of(tree or [], game.scope("it", names=names), place, 0)

        def actions() -> None:
            self.actions = {name: Workings(game, each) for name, each in headings.items()}

        for heading in headings.values():
            game.flags.update(k for k, each in heading.options.items() if each.kind == "flag")
        self.dialect.read(actions)
        for key in ("each turn", "each round"):
            self.steps[key] = steps(outline.turns.get(key, ""), key)
        rest = outline.sections.get("rest", "")
        self.steps["rest"] = steps(rest, "rest", "minutes", "hours", "days")
        for name, each in statuses.items():
            begun = game.watched(f"the status {each.spelt}", each.line)
            self.beginnings[name] = [begun, *steps(each.do, name)]

    def act(self, name: str, table: Table, actor: Any, *args: Any, **kwargs: Any) -> None:
        Attempt(self.actions[name], table, actor, *args, **kwargs).make()

    def reaches(self, name: str, table: Table, actor: Fighter, target: Fighter) -> bool:
        return reaches(self.actions[name], table, actor, target)

    def meant(self, name: str, table: Table, actor: Fighter) -> Any:
        return meant(self.actions[name], table, actor)

    def reactor(self, name: str, table: Table) -> Fighter | None:
        return likeliest_to_react(self.actions[name], table)

    def move(self, table: Table, actor: Fighter, other: Any, way: str, to: str) -> None:
        move(self.actions["move"], fight_of(table), actor, other, way, to, table)

    def pay(self, name: str, unit: Fighter, table: Table) -> str:
        return pay_for(self.actions[name], unit, table)

    @cached_property
    def play(self) -> Callable[[str, Combat, Fighter], Order]:
        return partial(play, self._game, Repertoire(self.actions))
