"""A written game as its own parts know it, and the scenes in which they run."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, cast

from msgspec import Struct

from tracker.effects.expressions import expression
from tracker.effects.scene import Scene, Step
from tracker.effects.scope import Reads, Scope
from tracker.engine.errors import Refusal
from tracker.engine.moments import Value
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.engine.text import clean
from tracker.engine.tree import Tree, as_text, located
from tracker.rules.shared.mapped.ruleset import MappedRules
from tracker.rules.written.outline.remembering import remembered
from tracker.rules.written.outline.sections import Outline
from tracker.rules.written.outline.state import Combat, Fighter

MOST_STEPS = 200_000
_NO_TABLE = cast(Table, None)
Asked = Callable[[Combat, Fighter], Any]


class _Stage(Struct):
    """A game's own effects happen as they are met."""

    steps: int = 0

    def work(self, scene: Scene, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise Refusal(f"The game's rules take more than {MOST_STEPS:,} steps. Nothing changed.")

    def later(self, scene: Scene, deed: Step) -> None:
        deed(scene)


def scene_of(
    table: Table,
    unit: Fighter | None,
    other: Fighter | None = None,
    weapon: Any = None,
    names: Mapping[str, Any] = {},
) -> Scene:
    """`names` are by their folded spellings."""
    return Scene(
        _Stage(), table, table.fight, "", False, 1, unit, None, other, weapon, {**names}, None
    )


def still(fight: Combat, unit: Fighter | None) -> Scene:
    """For an expression, which needs no table."""
    return Scene(_Stage(), _NO_TABLE, fight, "", False, 1, unit, None, None, None, {}, None)


class Game(MappedRules[Combat, Fighter]):
    outline: Outline
    values: dict[str, Value]  # of a unit
    draws_freely: bool  # so any weapon that is carried is as good as in hand
    # These are filled in as its mechanics are read.
    facts: dict[str, Value]  # all that is named before a roll to hit
    flags: set[str]  # all that a trait can grant
    asks_by_key: dict[str, Ask]
    idle: set[tuple[int, str]] | None = None  # for a check: the effects not yet run, by line

    @abstractmethod
    def notice(self, fight: Combat, unit: Fighter, table: Table) -> None:
        """Bring its statuses up to date, and tell of those that are new."""

    @abstractmethod
    def shown(self, unit: Fighter) -> list[str]:
        """Its statuses, as the GM sees them."""

    @abstractmethod
    def evident(self, unit: Fighter) -> list[str]:
        """Those that other sides see."""

    @abstractmethod
    def after_action(self, fight: Combat, unit: Fighter, free: bool, table: Table) -> None:
        """End the turn, if that was the last of it."""

    @abstractmethod
    def initiative_dice(self, scene: Scene) -> Any: ...

    def watched(self, what: str, line: int | None, step: Step = bool) -> Step:
        """In a check, the step strikes `what` off the list of those that are idle."""
        if (idle := self.idle) is None or line is None:
            return step
        idle.add(place := (line, " ".join(clean(what).split())))

        def watching(scene: Scene) -> object:
            idle.discard(place)
            return step(scene)

        return watching

    @cached_property
    def _scope(self) -> Scope:
        return Scope(self, self.vocabulary.conditions, ())

    def scope(self, *units: str, names: Mapping[str, Value] = {}) -> Scope:
        """With `it`, and a `target` or an `attacker`, if they are named."""
        places = {each: "it" if each == "it" else "other" for each in units}
        return self._scope.within(units=places, names=dict(names), mentioned=set(), reads=Reads())

    def value(self, text: str, kind: type | None, about: str = "") -> Value:
        """An expression about one unit."""
        found = expression(text, scope := self.scope("it"), kind)
        get, kind = found.get, kind or found.kind
        value = Value(kind, about, lambda f, u: get(still(f, u)), found.words, found.holds)
        if found.path.startswith("it."):
            return value.kept_in(found.path.removeprefix("it."))
        return remembered(value._replace(rests_on=scope.reads.attributes))

    def asking(self, tree: Tree, kind: type, what: str) -> Asked:
        with located(tree):
            get = self.value(as_text(tree, what), kind).get
        assert get
        return get

    def ask(self, name: str, fight: Combat, unit: Fighter) -> Any:
        get = self.values[name].get
        assert get
        return get(fight, unit)

    def full(self, pool: str, fight: Combat, unit: Fighter) -> int | None:
        """None for one that has no size."""
        if not ((size := self.values.get(f"full_{pool}")) and size.get):
            return None
        return max(0, int(size.get(fight, unit) or 0))

    def left(self, pool: str, unit: Fighter) -> int:
        return getattr(unit, f"{pool}_") or 0


def game_of(owner: Scope | Table) -> Game:
    return owner.rules  # type: ignore[return-value]


def fight_of(owner: Scene | Table) -> Combat:
    return owner.fight  # type: ignore[return-value]
