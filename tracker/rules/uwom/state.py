"""Figures, the fight that they are in, and its world rules."""

from typing import Annotated, Literal

import msgspec

from tracker.engine.bookkeeping.kit import in_hand, weapons_field
from tracker.engine.dice import read_dice
from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import Field
from tracker.engine.state import BaseWeapon, Options
from tracker.engine.text import fold, read_int
from tracker.engine.tree import Tree, as_text
from tracker.rules.shared.initiative import Together, When
from tracker.rules.shared.mapped.state import MappedFight, MappedUnit
from tracker.rules.uwom.tables import BOOK, Scale, Tables
from tracker.space.cells import LARGEST

HP_PER_HIT_DIE = 4  # for a figure whose HP are not given
MOST_HIT_DICE = 100


def _read_damage(tree: Tree) -> str:
    return str(read_dice(as_text(tree, "damage")))


def _read_hp_per_die(tree: Tree) -> str:
    text = as_text(tree, "hp_per_die")
    if fold(text) in ("share", "never"):
        return fold(text)
    if not text.strip().isdigit():
        raise Malformed(f"hp_per_die must be share, never or a number, not {quoted(text)}.")
    return str(read_int(text, "hp_per_die", low=1))


class Weapon(BaseWeapon, kw_only=True):
    damage: Annotated[str, Field("its damage dice", read=_read_damage)]
    bonus: Annotated[int, Field("added to the attack")] = 0
    range: Annotated[
        int | None, Field("the squares that it reaches on a map", low=1, rare=True)
    ] = None

    @property
    def reach(self) -> int:
        """Unless it says, one that is loaded or thrown reaches whatever is in sight."""
        return self.range or (LARGEST if self.magazine or self.blast is not None else 1)


class Figure(MappedUnit, kw_only=True):
    hd: Annotated[int, Field("Hit Dice; 0 for a commoner", low=0, high=MOST_HIT_DICE)] = 1
    hp: Annotated[int, Field("hit points; 4 a Hit Die if not given", low=0)] = HP_PER_HIT_DIE
    full_hp: Annotated[int, Field("hit points when unhurt, if more than hp", "lasting", low=0)] = 0
    ac: Annotated[int, Field("armour class")] = 10
    bonus: Annotated[int, Field("added to its d20")] = 0
    chance: Annotated[int, Field("its % to hit, in percentile mode", low=0)] = 50
    damage: Annotated[str, Field("its damage dice, with no weapon in hand", read=_read_damage)] = (
        "1d6"
    )
    weapons: Annotated[list[Weapon], weapons_field(Weapon)] = []
    initiative: Annotated[int | None, Field("the highest acts first; else 1d6")] = None
    hero: Annotated[bool, Field("a player character, or another who may lead")] = False
    # By id.
    leader: Annotated[str, Field("the hero whom it follows", "lasting", ties=True, copied=True)] = (
        ""
    )
    move: Annotated[int, Field("inches in a round; on a map, squares", low=0, rare=True)] = 6
    unarmed: Annotated[bool, Field("it has no weapon to lose")] = False

    defeated: Annotated[bool, Field("it is out of the fight", "lasting")] = False
    pool: Annotated[list[int], Field("the faces in its pool", "moment", low=1, high=6)] = []
    focus: Annotated[int, Field("Focus points to spend", "lasting", low=0)] = 0
    watching: Annotated[list[str], Field("what it has spent Focus to watch", "moment")] = []
    guarded: Annotated[int, Field("rounds of better AC, counting this one", "moment", low=0)] = 0
    auto_dodge: Annotated[bool, Field("the next hit on it fails", "moment")] = False
    auto_strike: Annotated[bool, Field("the next attack on it hits", "moment")] = False
    auto_surprise: Annotated[bool, Field("it may open a fight with surprise", "lasting")] = False
    ranger: Annotated[bool, Field("tracks and surprises as a ranger", "lasting")] = False
    free_move: Annotated[int, Field("more inches to move this round", "moment", low=0)] = 0
    moved: Annotated[int, Field("squares moved this round", "moment", low=0)] = 0
    weapon_lost: Annotated[bool, Field("it must recover its weapon", "moment")] = False
    weapon_feet: Annotated[int, Field("how far a lost weapon flew", "moment", low=0)] = 0
    off_balance: Annotated[bool, Field("−2 on its next attack", "moment")] = False
    surprised: Annotated[bool, Field("it has no turn this round", "moment")] = False
    rolled_initiative: bool = False  # if so, the next fight rolls afresh

    @property
    def book(self) -> Tables:
        return BOOK.amended(self.amendments)

    @property
    def down(self) -> bool:
        return self.defeated

    @property
    def carried(self) -> list[Weapon]:
        return self.weapons

    @property
    def wielded(self) -> Weapon | None:
        return in_hand(self.weapons)

    @property
    def blow(self) -> str:
        """Its damage dice, with what it has in hand."""
        return weapon.damage if self.weapons and (weapon := self.wielded) else self.damage

    @property
    def reach(self) -> int:
        return self.wielded.reach if self.wielded else 1

    @property
    def move_left(self) -> int:
        return max(0, self.move + self.free_move - self.moved)

    @property
    def can_strike(self) -> bool:
        empty = self.weapons and self.wielded and not self.can_use(self.wielded)
        return not (self.defeated or self.weapon_lost or empty)


class WorldRules(Options, kw_only=True):
    mode: Annotated[Literal["d20", "percentile", "pools"], Field("how an attack is decided")] = (
        "d20"
    )
    armour_class: Annotated[
        Literal["ascending", "descending"], Field("descending: the d20 must reach 19 − AC")
    ] = "ascending"
    specials: Annotated[
        Literal["exact", "bands"], Field("bands: every hit of 7 or more has a special result")
    ] = "exact"
    hp_per_die: Annotated[
        str, Field("lost HP that cost a pool one die: share, never or N", read=_read_hp_per_die)
    ] = "share"
    initiative: When = "once"
    group_initiative: Together = "no"
    scale: Annotated[
        Literal["personal", "tactical", "operational", "strategic"],
        Field("what a figure stands for; it changes only the wording"),
    ] = "personal"


class Melee(MappedFight[Figure], kw_only=True):
    options: WorldRules = msgspec.field(default_factory=WorldRules)
    joined: bool = False  # the first blow has been struck

    @property
    def book(self) -> Tables:
        return BOOK.amended(self.amendments)

    @property
    def words(self) -> Scale:
        return self.book.scales[self.options.scale]

    @property
    def by_pools(self) -> bool:
        return self.options.mode == "pools"
