"""A Traveller character, and what every fight between them has."""

from functools import lru_cache
from operator import sub
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec

from tracker.engine.bookkeeping.kit import in_hand, weapons_field
from tracker.engine.fields import Field
from tracker.engine.state import Options
from tracker.engine.text import fold
from tracker.rules.shared.mapped.state import MappedFight, MappedUnit
from tracker.rules.shared.traveller.notation import PHYSICAL, read_skills, read_upp, scores
from tracker.rules.shared.traveller.numbers import TravellerNumbers
from tracker.rules.shared.traveller.weapons import BANDS, Band, Weapon


class Body(NamedTuple):
    """The three characteristics that take wounds."""

    STR: int
    DEX: int
    END: int

    def of(self, stat: str) -> int:
        points: int = getattr(self, stat)
        return points

    def plus(self, stat: str, points: int) -> "Body":
        values = list(self)
        values[PHYSICAL.index(stat)] += points
        return Body(*values)

    @property
    def state(self) -> str:
        """What the stats at 0 amount to; nothing, if there are none."""
        return ("", "unconscious", "seriously-wounded", "dead")[self.count(0)]

    @property
    def words(self) -> str:
        return self.state.replace("-", " ")

    def __str__(self) -> str:
        return f"STR {self.STR} DEX {self.DEX} END {self.END}"


@lru_cache(maxsize=2048)
def _unwounded(upp: str) -> Body:
    return Body(*map(scores(upp).__getitem__, PHYSICAL))


@lru_cache(maxsize=4096)
def _body(upp: str, *now: int | None) -> Body:
    pairs = zip(now, _unwounded(upp), strict=True)
    return Body(*(full if points is None else points for points, full in pairs))


@lru_cache(maxsize=1024)
def _best_skill(skill: str, weapon: str, *skills: tuple[str, int]) -> tuple[int, str]:
    known = ((level, each) for each, level in skills if fold(each) in (fold(skill), fold(weapon)))
    return max(known, default=(0, skill))


class Character(MappedUnit, kw_only=True):
    upp: Annotated[str, Field("STR DEX END INT EDU SOC, such as 784A86", read=read_upp)] = "777777"
    skills: Annotated[
        dict[str, int], Field("such as Rifle-1, Medical 2", low=-99, read=read_skills)
    ] = {}
    weapon: Annotated[
        Weapon | None, Field("its one weapon, if it has no list of them", catalogue="weapons")
    ] = None
    weapons: Annotated[list[Weapon], weapons_field(Weapon)] = []
    armour: Annotated[str, Field("what it wears, such as jack, mesh, cloth or combat")] = ""
    str_: Annotated[int | None, Field("STR now, if wounded", "lasting", low=0)] = None
    dex: Annotated[int | None, Field("DEX now, if wounded", "lasting", low=0)] = None
    end: Annotated[int | None, Field("END now, if wounded", "lasting", low=0)] = None
    range_: Annotated[Band | None, Field("how far it is from the enemy", "moment", copied=True)] = (
        None
    )
    bands: dict[str, Band] = {}  # how far it is from certain units instead, by id
    target: str = ""  # the id of whom it last attacked

    @property
    def book(self) -> TravellerNumbers:
        raise NotImplementedError

    @property
    def full(self) -> Body:
        return _unwounded(self.upp)

    @property
    def body(self) -> Body:
        """Its physical characteristics now. One that is not given is at full."""
        return _body(self.upp, self.str_, self.dex, self.end)

    @body.setter
    def body(self, body: Body) -> None:
        self.str_, self.dex, self.end = body

    @property
    def lost(self) -> Body:
        return Body(*map(sub, self.full, self.body))

    @property
    def hurt(self) -> bool:
        return _body(self.upp, self.str_, self.dex, self.end) != _unwounded(self.upp)

    @property
    def conscious(self) -> bool:
        return 0 not in (self.str_, self.dex, self.end)

    @property
    def down(self) -> bool:
        return 0 in (self.str_, self.dex, self.end)

    @property
    def dead(self) -> bool:
        return self.str_ == self.dex == self.end == 0

    @property
    def carried(self) -> list[Weapon]:
        return self.weapons or ([self.weapon] if self.weapon else [])

    @property
    def wielded(self) -> Weapon:
        return (in_hand(self.weapons) if self.weapons else self.weapon) or self.book.fists

    @property
    def usable(self) -> Weapon:
        """What it would attack with now, which an empty gun is not."""
        return weapon if self.can_use(weapon := self.wielded) else self.book.fists

    def declared_band(self, other: "Character") -> Band | None:
        """The range last given between them, else the farther of their own, else its last used."""
        if other.id in self.bands:
            return self.bands[other.id]
        if self.range_ and other.range_:
            return max(self.range_, other.range_, key=BANDS.index)
        return self.range_ or other.range_ or self.bands.get(self.target)

    def stat(self, name: str) -> int:
        """A characteristic's current value."""
        return self.body.of(name) if name in PHYSICAL else scores(self.upp).get(name, 0)

    def skill(self, name: str) -> tuple[int, str]:
        """Its level, 0 if it lacks the skill, and the skill's name as its sheet spells it."""
        known = ((level, each) for each, level in self.skills.items() if fold(each) == fold(name))
        return next(known, (0, name))

    def skill_with(self, weapon: Weapon) -> tuple[int, str]:
        """Many sheets name the weapon itself, as in Cutlass-1, so the better of the two counts."""
        return _best_skill(weapon.skill_name, weapon.name, *self.skills.items())


C = TypeVar("C", bound=Character)


class TravellerOptions(Options, kw_only=True):
    placing: Annotated[
        Literal["players", "everyone", "nobody"],
        Field("who is asked where their wounds go"),
    ] = "players"


class TravellerFight(MappedFight[C], kw_only=True):
    options: TravellerOptions = msgspec.field(default_factory=TravellerOptions)
    governors: dict[str, str] = {}  # the stat last used with each skill, by folded name

    @property
    def book(self) -> TravellerNumbers:
        raise NotImplementedError

    def band(self, one: Character, other: Character) -> Band | None:
        return self.band_at(one.at, other.at) if one.at and other.at else one.declared_band(other)

    def band_at(self, one: str, other: str) -> Band:
        metres = self.metres(one, other)
        return next((band for band, edge in self.book.bands.items() if metres <= edge), BANDS[-1])


AnyTravellerFight = TravellerFight[Any]
