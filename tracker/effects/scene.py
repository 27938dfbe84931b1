"""What a trait has before it as it runs."""

from collections.abc import Callable
from typing import Any, Literal, Protocol

from msgspec import Struct

from tracker.engine.moments import Term
from tracker.engine.state import SECRET, AnyFight
from tracker.engine.table import Table

PLAIN_VERDICTS = "hit", "miss", "success", "failure"


class Stage(Protocol):
    """The runner's side of a scene."""

    def work(self, scene: "Scene", steps: int) -> None: ...
    def later(self, scene: "Scene", deed: "Step") -> None: ...


class Changes(Struct):
    """What the traits at one moment do to the roll or the damage that is under way."""

    terms: list[Term] = []
    granted: dict[str, str] = {}
    amount: int = 0
    working: str = ""
    outcome: bool | Literal["again"] | None = None
    harmless: str = ""  # the trait that says so
    verdict: str = ""  # what the dice have come to so far, in a word
    roller: str = ""  # whose dice they are


class Scene(Struct):
    stage: Stage
    table: Table
    fight: AnyFight
    trait: str  # empty in a game's own rules, which word their own lines
    secret: bool
    level: int
    it: Any  # whose trait it is; None for the fight's own
    them: Any  # the ally or enemy to whom the moment came, or each unit in turn
    other: Any  # the target, or the attacker
    weapon: Any
    names: dict[str, Any]  # the moment's facts, and what the trait has rolled or worked out
    changes: Changes | None  # None once the rule that it interrupted has finished

    @property
    def label(self) -> str:
        """As it appears in a sum."""
        return self.trait + SECRET * self.secret

    def say(self, text: str, for_its_side: bool = True) -> None:
        """A line of the trait's own, for the GM and for the side whose trait it is."""
        if not self.trait:
            return
        line = f"{self.it.name} ({self.trait}): {text}" if self.it else f"{self.trait}: {text}"
        own = line if self.it and for_its_side and not self.secret else None
        self.table.say(line, tone="info", own=own, about=[self.it] if self.it else [])


class Stop(Exception):
    """Only the outline of a roll is wanted, and the trait has come to a die."""


Step = Callable[[Scene], object]
Getter = Callable[[Scene], Any]
