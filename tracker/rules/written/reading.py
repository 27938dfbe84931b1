"""The part of a game that is read only when somebody acts, to keep the first paint quick."""

from tracker.effects.blocks import steps_of
from tracker.effects.scene import Step
from tracker.engine.moments import Value
from tracker.engine.tree import Tree
from tracker.rules.written.actions.heading import Heading
from tracker.rules.written.actions.workings import Workings
from tracker.rules.written.effects.dialect import GameDialect
from tracker.rules.written.outline.game import Game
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
