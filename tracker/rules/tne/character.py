"""A character: the sheet, and the numbers that follow from it and from its wounds."""

from enum import IntEnum
from functools import lru_cache
from typing import Annotated, Literal, get_args

from tracker.engine.bookkeeping.kit import in_hand, weapons_field
from tracker.engine.fields import Field, Usually, is_none, items_of, read_value
from tracker.engine.text import fold, read_int
from tracker.engine.tree import Tree, as_text
from tracker.engine.tree.short.pieces import is_number
from tracker.rules.shared.mapped.state import MappedUnit
from tracker.rules.tne.tables import BOOK, LOCATIONS, Body, Grade, Location, Tables
from tracker.rules.tne.weapons import Weapon

Armour = dict[Annotated[str, Usually((*LOCATIONS, "all"))], int]
Stance = Literal["standing", "prone", "braced", "prone+braced"]
STANCES: tuple[Stance, ...] = get_args(Stance)


class Level(IntEnum):
    UNHURT = 0
    SCRATCH = 1
    SLIGHT = 2
    SERIOUS = 3
    CRITICAL = 4

    def __str__(self) -> str:
        return self._name_.lower()


def _read_armour(tree: Tree) -> Armour:
    """A number with no location is for all the others."""
    if isinstance(tree, str) and not is_none(tree):
        tree = [f"all {each}" if is_number(each) else each for each in items_of(tree)]
    armour: Armour = read_value(Armour, tree, "armour location", low=0)
    return armour


def _read_broken(tree: Tree) -> list[Location]:
    broken: list[Location] | None = read_value(list[Location] | None, tree, "location")
    return broken or []


def _read_bleeding(tree: Tree) -> int:
    text = as_text(tree, "bleeding")
    whole = BOOK.amended("").bleeding_rounds
    words = {"yes": whole, "true": whole, "no": 0, "false": 0}
    return words[fold(text)] if fold(text) in words else read_int(text, "bleeding", low=0)


def _base(book: Tables, strength: int, con: int, location: Location) -> int:
    part = book.locations[location]
    return part.strength * strength + part.con * con


def _thresholds(book: Tables, base: int) -> tuple[int, int, int]:
    times = book.wound_levels
    return int(base * times.slight), int(base * times.serious) + 1, int(base * times.critical) + 1


@lru_cache(maxsize=4096)
def _level(amendments: str, strength: int, con: int, location: Location, damage: int) -> Level:
    book = BOOK.amended(amendments)
    passed = (damage >= least for least in _thresholds(book, _base(book, strength, con, location)))
    return Level(Level.SCRATCH + sum(passed)) if damage else Level.UNHURT


@lru_cache(maxsize=4096)
def _worst(amendments: str, strength: int, con: int, *wounds: tuple[Location, int]) -> Level:
    """Whether a unit still stands hangs on this, and every step asks that."""
    return max(_level(amendments, strength, con, *wound) for wound in wounds)


class Character(MappedUnit, kw_only=True):
    grade: Annotated[Grade | None, Field("an NPC's grade, which fills in its numbers")] = None
    str_: Annotated[int, Field("strength, unwounded", low=0)] = 6
    agl: Annotated[int, Field("agility", low=0)] = 6
    con: Annotated[int, Field("constitution", low=1)] = 6
    skill: Annotated[int, Field("its small arms skill", low=0)] = 0
    asset: Annotated[int | None, Field("an NPC's asset, in place of the formula", low=0)] = None
    initiative: Annotated[int, Field("its initiative, unwounded", low=0)] = 3
    expertise: Annotated[int, Field("its level of small arms expertise", low=0, high=3)] = 0
    unarmed: Annotated[int, Field("points of damage that it strikes for", low=0)] = 1
    body: Annotated[Body, Field("which hit locations it has")] = "biped"
    armour: Annotated[
        Armour,
        Field("one value for all, or by location: chest 2, head 1", low=0, read=_read_armour),
    ] = {}
    weapon: Annotated[
        Weapon | None, Field("its one weapon, if it has no list of them", catalogue="weapons")
    ] = None
    weapons: Annotated[list[Weapon], weapons_field(Weapon)] = []
    skills: Annotated[dict[str, int], Field("its other skills: melee 4, observation 6", low=0)] = {}

    wounds: Annotated[
        dict[Location, int], Field("damage by location: chest 9, left arm 3", "lasting", low=0)
    ] = {}
    broken: Annotated[
        list[Location], Field("where bones are broken, or none", "lasting", read=_read_broken)
    ] = []
    scratched: Annotated[bool, Field("has had the day's first scratch", "lasting")] = False
    since_scratch: Annotated[int, Field("minutes of rest since then", "lasting", low=0)] = 0
    unconscious: Annotated[bool, Field("out until it wakes", "lasting")] = False
    bleeding: Annotated[
        int, Field("rounds until it bleeds to death", "lasting", read=_read_bleeding)
    ] = 0
    dead: Annotated[bool, Field("killed", "lasting")] = False

    flinching: Annotated[bool, Field("loses its next action", "moment")] = False
    aiming: Annotated[bool, Field("its next action may be an aimed shot", "moment")] = False
    braced: Annotated[bool, Field("its weapon is braced", "moment")] = False
    prone: Annotated[bool, Field("lying down", "moment")] = False
    two_handed: Annotated[bool, Field("holds a handgun in both hands", "moment")] = False
    fire_mode: tuple[str, int, bool] | None = None  # its last attack by key: weapon, pulls, bursts
    obscured: Annotated[bool, Field("a level harder for anyone to hit", "moment")] = False
    advanced: Annotated[
        int, Field("metres that it has come toward the enemy", "moment", copied=True)
    ] = 0
    speed: Annotated[int, Field("metres moved in its latest action", "moment", low=0)] = 0
    tried_waking: Annotated[int, Field("the round of its last try", "moment", low=0)] = 0
    slowed: int = 0  # the initiative lost to wounds as this round's order has it

    @property
    def book(self) -> Tables:
        return BOOK.amended(self.amendments)

    @property
    def carried(self) -> list[Weapon]:
        return self.weapons or ([self.weapon] if self.weapon else [])

    @property
    def wielded(self) -> Weapon | None:
        return in_hand(self.weapons) if self.weapons else self.weapon

    @property
    def gun(self) -> Weapon | None:
        return None if (weapon := self.wielded) is None or weapon.melee else weapon

    # Wounds

    @property
    def locations(self) -> list[Location]:
        return list(dict.fromkeys(self.book.bodies[self.body]))

    def armour_at(self, location: Location) -> int:
        return self.armour.get(location, self.armour.get("all", 0))

    def base(self, location: Location) -> int:
        return _base(self.book, self.str_, self.con, location)

    def thresholds(self, location: Location) -> tuple[int, int, int]:
        """The least damage that is slight, serious and critical."""
        return _thresholds(self.book, self.base(location))

    def level(self, location: Location) -> Level:
        return _level(self.amendments, self.str_, self.con, location, self.wounds.get(location, 0))

    @property
    def worst(self) -> Level:
        if not self.wounds:
            return Level.UNHURT
        return _worst(self.amendments, self.str_, self.con, *self.wounds.items())

    @property
    def initiative_lost(self) -> int:
        return self.book.initiative_lost[str(self.worst)] if self.wounds else 0

    @property
    def initiative_now(self) -> int:
        return max(0, self.initiative - self.initiative_lost)

    @property
    def standing(self) -> bool:
        if self.dead or self.unconscious:
            return False
        return self.initiative > (self.initiative_lost if self.wounds else 0)

    @property
    def conscious(self) -> bool:
        return not (self.dead or self.unconscious)

    @property
    def down(self) -> bool:
        return not self.standing

    # Assets

    @property
    def strength(self) -> int:
        return self.str_ // 2 if self.worst >= Level.SERIOUS else self.str_

    def skill_in(self, name: str) -> int:
        return next((level for each, level in self.skills.items() if fold(each) == name), 0)

    @property
    def small_arms(self) -> int:
        if self.asset is not None and not self.wounds:
            return self.asset
        now = self._marksmanship(self.strength)
        if self.asset is None:
            return now
        return max(0, self.asset - (self._marksmanship(self.str_) - now))

    def _marksmanship(self, strength: int) -> int:
        average = (strength + self.agl) // 2
        return self.skill + min(average, self.skill) + max(0, average - self.skill) // 2

    @property
    def melee(self) -> int:
        if self.asset is None:
            return self.skill_in("melee") + self.strength
        return max(0, self.asset - (self.str_ - self.strength))

    # Position

    @property
    def stance(self) -> Stance:
        return STANCES[self.prone + 2 * self.braced]

    @property
    def moving(self) -> int:
        """The levels by which its speed makes it harder to shoot."""
        if not (self.speed and self.standing):
            return 0
        return sum(self.speed >= least for least in self.book.moving_from)


def spoken(location: str) -> str:
    return location.replace("-", " ")


def brief(location: Location) -> str:
    return location.replace("right-", "R ").replace("left-", "L ").removesuffix("quarter")
