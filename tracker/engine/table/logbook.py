"""The part of a table that writes the log, for the GM and for each side, and keeps the tally."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ParamSpec, Protocol

from tracker.engine.meanings import Tone
from tracker.engine.order import Order
from tracker.engine.state import SECRET, AnyFight, Event, EventKind, Unit

# In a tally, beside the names of what was spent. None of those can begin with a space.
DEALT, DEALT_UNSEEN, TOOK = " dealt", " dealt unseen", " took"
P = ParamSpec("P")


class Referee(Protocol):
    """As much of its rule set as a table needs."""

    @property
    def tactics(self) -> Mapping[str, Callable[[Any, Any], Order]]: ...
    def sees(self, fight: Any, side: str, unit: Any) -> bool: ...
    def traits_for(self, table: Any) -> Any: ...


class Logbook:
    rules: Referee
    fight: AnyFight
    logging: bool
    events: list[Event]

    @cached_property
    def sides(self) -> list[str]:
        """Kept up by `join_side`, so that a line of the log costs the same in any size of fight."""
        return self.fight.viewers

    def say(
        self,
        text: str,
        *,
        tone: Tone = "plain",
        public: str | None = None,
        about: Sequence[Unit] = (),
        own: str | None = None,
        kind: EventKind = "",
    ) -> None:
        """Log a line for the GM.

        `public` is its wording for the sides that now see everyone it is `about`, and `own` its
        wording for the first of those units' side. With neither, no player ever sees it.
        """
        if not self.logging:
            return
        told = {}
        if public is not None:
            told = dict.fromkeys(self.witnesses(about), public)
        if own is not None and SECRET not in own:
            told[about[0].side] = own
        self.events.append(Event(text, self.fight.round, tone, told, kind))

    def narrate(self, telling: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        """Run a function that only writes the log. Where none is kept, its wording is not made."""
        if self.logging:
            telling(*args, **kwargs)

    def announce(self, text: str, *about: Unit, tone: Tone = "plain") -> None:
        """Log a line that holds no secret from those who see these units."""
        if self.logging:
            self.say(text, tone=tone, public=text, about=about)

    def tell(self, sides: Iterable[str], text: str, *, tone: Tone = "plain") -> None:
        """Log a line for these sides, and not for the GM."""
        if self.logging and SECRET not in text and (told := dict.fromkeys(sides, text)):
            self.events.append(Event("", self.fight.round, tone, told))

    def witnesses(self, units: Sequence[Unit]) -> list[str]:
        fight, sees = self.fight, self.rules.sees
        aside = [unit for unit in units if unit.id in fight.away and not unit.fled]
        sides = (side for side in self.sides if all(unit.side == side for unit in aside))
        return [side for side in sides if all(sees(fight, side, unit) for unit in units)]

    def record(self, **facts: object) -> None:
        """Keep the facts of the roll that this command is about, for the JSON's `last`."""
        self.fight.last = facts

    def count(self, unit: Unit, what: str, amount: int) -> None:
        """Add to what the report says that a unit spent."""
        if amount and self.logging:
            unit.tally[what] = unit.tally.get(what, 0) + amount

    def score(self, dealer: Unit | None, victim: Unit, damage: int) -> None:
        """Add to what the report says that one dealt and the other took."""
        if damage and self.logging:
            self.count(victim, TOOK, damage)
            if dealer:
                seen = self.rules.sees(self.fight, dealer.side, victim)
                self.count(dealer, DEALT if seen else DEALT_UNSEEN, damage)

    def unhide(self, unit: Unit) -> None:
        """A `hidden` unit joins the players' view, as it does on attacking."""
        if unit.hidden:
            unit.hidden = False
            self.announce(f"{unit.name} appears.", unit, tone="info")
