"""The moments at which a game lets traits have their say, and the words that it lends them.

`tracker.effects` reads traits and runs them. In a fight with none, all of this does nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from tracker.engine.state import BaseWeapon, Unit
from tracker.engine.table import Table

T = TypeVar("T")
Term = tuple[int, str]  # a modifier, and what it is for
Happening = Literal[
    "is wounded", "is healed", "starts turn", "ends turn", "round starts", "round ends", "joins",
    "rests",
]  # fmt: skip


class Value(NamedTuple):
    """Something that a trait can ask of a unit, or with no `get` of an attack."""

    kind: type
    help: str
    get: Callable[[Any, Any], Any] | None = None  # (fight, unit)
    words: Sequence[str] = ()  # all that text can be, least first
    holds: tuple[type, ...] = (int,)  # a table's rows, and theirs
    attribute: str = ""  # of its owner, if it is no more than that
    rests_on: frozenset[str] | None = None  # the attributes from which alone it follows, if known

    def kept_in(self, attribute: str) -> "Value":
        read = attrgetter(attribute)
        return self._replace(
            get=lambda fight, owner: read(owner),
            attribute=attribute,
            rests_on=frozenset([attribute]),
        )


class Deed(NamedTuple):
    """An effect of the game's own."""

    help: str
    do: Callable[[Any, Any, Table], None]  # (fight, unit, table)


@dataclass(frozen=True)
class Vocabulary:
    """Beyond a unit's plain fields, which are values already."""

    values: Mapping[str, Value] = field(default_factory=dict)
    facts: Mapping[str, Value] | None = None  # of its attacks; None if it tells traits of none
    deeds: Mapping[str, Deed] = field(default_factory=dict)
    distance: Callable[[Any, Any, Any], float | None] = lambda fight, one, other: None
    measure: str = "metres"
    # The rest are for a game that is itself written in this vocabulary.
    weapon_values: Mapping[str, Value] = field(default_factory=dict)
    numbers: Mapping[str, Value] = field(default_factory=dict)  # of the fight, and of no unit
    conditions: Sequence[str] = ()  # those that it gives a meaning
    may_use: bool = False  # one of its traits may wait to be used
    dialect: Callable[[], Any] | None = None  # gives a `tracker.effects.sentences.Dialect`
    # Drops, at a glance, some of these units that are farther than that from the first.
    sift: Callable[[Any, Any, float, Any], Any] = lambda fight, unit, most, others: others
    in_line: Callable[[Any, Any, Any], bool] | None = None  # no wall is between two units


class Rolled(Struct, frozen=True):
    """A roll as the game judges it."""

    success: bool
    natural: int | None = None
    margin: int | None = None  # below 0, it fell short by so much
    word: str = ""  # the game's own for it, if that is not a plain hit, miss, success or failure


class Harm(NamedTuple):
    amount: int
    working: str = ""  # what traits did to it, such as ` −3 armour = 4`


_unchanged = lru_cache(maxsize=256)(Harm)


class Verdict:
    """How a roll came out, once traits have had their say."""

    def __init__(self, success: bool) -> None:
        self.success = success

    def damage(self, amount: int, table: Table, **facts: object) -> Harm:
        return _unchanged(amount)


class Attempt:
    """An attack on one target, or a check, before its dice fall."""

    terms: Sequence[Term] = ()
    granted: Mapping[str, str] = {}  # the roll's flags that are switched on, and by what

    def meddles(self) -> bool:
        """Whether any trait might change its outcome or its damage."""
        return False

    def judge(self, rolled: Rolled, table: Table) -> Verdict:
        """For a roll that cannot be made again."""
        return _VERDICTS[rolled.success]

    def roll(
        self, throw: Callable[[], T], judge: Callable[[T], Rolled], table: Table
    ) -> tuple[T, Verdict]:
        """A trait may have it thrown again."""
        return (faces := throw()), _VERDICTS[judge(faces).success]

    def foresee(self, rolled: Rolled) -> bool:
        """Whether it would succeed, as far as that needs no die or choice."""
        return rolled.success


_VERDICTS = Verdict(False), Verdict(True)
PLAIN = Attempt()


class Traits(Protocol):
    """Those of one fight, at one table."""

    def attack(
        self, table: Table, actor: Unit, target: Unit, weapon: Any, facts: dict[str, object]
    ) -> Attempt: ...
    def check(self, table: Table, unit: Unit, skill: str) -> Attempt: ...
    def blow(self, table: Table, by: Unit | None, victim: Unit, weapon: Any) -> Verdict: ...
    def happens(self, moment: str, unit: Unit | None, facts: dict[str, object]) -> None: ...
    def catch_up(self, commanded: bool) -> bool: ...


def traits_at(table: Table) -> Traits:
    if table.traits is None:
        table.traits = table.rules.traits_for(table)
    traits: Traits = table.traits
    return traits


def attack(
    table: Table, actor: Unit, target: Unit, weapon: BaseWeapon | None, **facts: object
) -> Attempt:
    if not (table.fight.house_rules or table.fight.game):
        return PLAIN
    return traits_at(table).attack(table, actor, target, weapon, facts)


def check(table: Table, unit: Unit, skill: str) -> Attempt:
    """Any roll of a unit's own that is no attack."""
    if not (table.fight.house_rules or table.fight.game):
        return PLAIN
    return traits_at(table).check(table, unit, skill)


def blow(table: Table, by: Unit | None, victim: Unit, weapon: BaseWeapon | None = None) -> Verdict:
    """A hit that takes no roll, such as a grenade's."""
    if not (table.fight.house_rules or table.fight.game):
        return _VERDICTS[True]
    return traits_at(table).blow(table, by, victim, weapon)


def happens(table: Table, moment: Happening, unit: Unit | None = None, **facts: object) -> None:
    """Traits answer it at the next `catch_up`. With no unit, it happens to all."""
    if table.fight.house_rules or table.fight.game:
        traits_at(table).happens(moment, unit, facts)


def catch_up(table: Table, *, commanded: bool = False) -> bool:
    """Only where no rule is in mid-stride, since a trait may fell or remove any unit.

    True if anything happened.
    """
    fight = table.fight
    return bool(fight.house_rules or fight.game) and traits_at(table).catch_up(commanded)
