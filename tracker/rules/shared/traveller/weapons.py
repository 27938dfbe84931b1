"""Weapons, and the DM tables that they may carry."""

import re
from typing import Annotated, Literal, get_args

from tracker.engine.dice import Dice, read_dice
from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import Field, is_none, pairs_of
from tracker.engine.state import BaseWeapon, Record
from tracker.engine.text import fold, match_word, read_int, read_name
from tracker.engine.tree import Tree, as_text, located
from tracker.engine.tree.short.pieces import is_number

Band = Literal["close", "short", "medium", "long", "very-long"]
BANDS: tuple[Band, ...] = get_args(Band)
ARMS_LENGTH = BANDS[:2]  # as far as a fist or a blade reaches
Size = Literal["small", "large"]
RangeDms = dict[Band, int | None]


def read_damage(tree: Tree) -> str:
    return spelled(read_dice(as_text(tree, "damage")))


def spelled(dice: Dice) -> str:
    """Dice in Traveller's spelling: `3d6+1` is `3D+1`."""
    sides = "" if dice.sides == 6 else dice.sides
    return f"{dice.number}D{sides}" + (f"{dice.plus:+}" if dice.plus else "")


def _read_range_dms(tree: Tree) -> dict[str, int | None]:
    """Rulebooks print `no` at a range that the weapon cannot be used at."""
    dms: dict[str, int | None] = {}
    for key, cell in pairs_of(RangeDms, _with_bands(tree), "range_dm").items():
        with located(key):
            band, text = match_word("range band", key, BANDS), as_text(cell, key)
            dms[band] = None if fold(text) in ("no", "none") else read_int(text, f"{band}'s DM")
    return dms


def _write_range_dms(dms: RangeDms) -> Tree:
    return {band: "no" if dm is None else str(dm) for band, dm in dms.items()}


def _with_bands(tree: Tree) -> Tree:
    """A rulebook's row has a DM for each band, in order: `-3 0 +1 0 no`."""
    cells = re.findall(r"[^\s,/]+", tree) if isinstance(tree, str) else []
    if is_none(tree) or not cells or not all(is_number(c) or fold(c) == "no" for c in cells):
        return tree
    if len(cells) != len(BANDS):
        raise Malformed(f"range_dm needs a DM each for {listed(BANDS)}. Or name them: close -1.")
    return dict(zip(BANDS, cells, strict=True))


def _read_name(tree: Tree) -> str:
    return read_name(as_text(tree, "name"))


class Threshold(Record, kw_only=True):
    stat: Annotated[Literal["STR", "DEX"], Field("STR or DEX")]
    value: Annotated[int, Field("the level of that stat", low=0)]
    dm: Annotated[int, Field("the DM, with its sign")]


class Weapon(BaseWeapon, kw_only=True):
    name: Annotated[str, Field("what it is called", read=_read_name)] = "Weapon"
    skill: Annotated[str, Field("the skill that it uses, if not its name")] = ""
    damage: Annotated[str, Field("its dice, such as 3D or 2D+1", read=read_damage)]
    range_dm: Annotated[
        RangeDms,
        Field(
            "a DM or no by band: close -3, long no. Or all five: -3 0 1 0 no",
            read=_read_range_dms,
            write=_write_range_dms,
        ),
    ] = {}
    armour_dm: Annotated[
        dict[str, int], Field("a DM by the target's armour: mesh -1, cloth -2")
    ] = {}
    required: Annotated[Threshold | None, Field("the DM for a stat under a value: STR 5 -1")] = None
    advantageous: Annotated[
        Threshold | None, Field("the DM for a stat at or over a value: DEX 10 +1")
    ] = None
    size: Annotated[Size | None, Field("for a blade, small or large")] = None
    automatic: Annotated[bool, Field("it fires bursts")] = False
    burst: Annotated[int, Field("the rounds that a burst spends", low=1, rare=True)] = 4
    slung: Annotated[bool, Field("a long gun, which is slower to draw", rare=True)] = False

    fists: bool = False

    @property
    def skill_name(self) -> str:
        return self.skill or self.name

    @property
    def melee(self) -> bool:
        return bool(self.size) or self.fists

    def reaches(self, band: str) -> bool:
        if band in self.range_dm:
            return self.range_dm[band] is not None
        return band in ARMS_LENGTH or not self.melee

    def against(self, armour: str) -> int:
        """Its DM against this armour. The table's `none` or `nothing` is for the unarmoured."""
        if armour in self.armour_dm:
            return self.armour_dm[armour]
        bare = ("", "none", "nothing")
        names = bare if fold(armour) in bare else (fold(armour),)
        for name, dm in self.armour_dm.items():
            if fold(name) in names:
                return dm
        return 0


UNARMED = Weapon(name="Unarmed", skill="Brawling", damage="1D", fists=True)
