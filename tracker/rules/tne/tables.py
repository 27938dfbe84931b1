"""The shape of data/tne/tables.yaml."""

from functools import cache
from typing import Literal, get_args

from msgspec import Struct

from tracker.engine.data_files import load_table

Difficulty = Literal["easy", "average", "difficult", "formidable", "impossible"]
Rof = Literal["SA", "3", "5", "10"]
Body = Literal["biped", "multiped"]
Grade = Literal["elite", "veteran", "experienced", "novice"]
Location = Literal[
    "head", "chest", "abdomen", "right-arm", "left-arm", "right-leg", "left-leg",
    "forequarter", "hindquarter",
]  # fmt: skip

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
LOCATIONS: tuple[Location, ...] = get_args(Location)


class Scale(Struct):
    times: int = 1
    over: int = 1

    def __str__(self) -> str:
        return f"÷{self.over}" if self.over > 1 else f"×{self.times}"


class Band(Struct):
    name: str
    reach: int
    aimed: Difficulty
    pen: int
    rapid: Difficulty | None = None
    damage: int = 1
    shot_spreads: bool = False


class Rate(Struct):
    bullets: int
    lost: int
    zone: int


class Expertise(Struct):
    xp: int
    misses_from: int
    recoil: int
    range: int


class Fire(Struct):
    braced: int
    prone: int
    scope: int
    sights_within: int
    two_handed: int
    enhanced_dam: int
    enhanced_pen: int
    outstanding_damage: int
    stray_chance: int
    stray_share: int
    shotgun_rate: Rof
    shotgun_dam: int


class Part(Struct):
    strength: int
    con: int
    vital: bool = False
    limb: bool = False


class Npc(Struct):
    initiative: int
    attribute: int
    asset: int
    unarmed: int


class Tables(Struct):
    difficulties: dict[Difficulty, Scale]
    margin: int
    bands: list[Band]
    rates: dict[Rof, Rate]
    expertise: list[Expertise]
    fire: Fire
    indirect: dict[str, Difficulty]
    bodies: dict[Body, list[Location]]
    locations: dict[Location, Part]
    initiative_lost: list[int]
    second_action_from: int
    round_seconds: int
    bleeding_seconds: int
    grades: dict[Grade, Npc]
    run: int
    reach: int
    moving_from: list[int]
    search_asset: int

    @property
    def bleeding_rounds(self) -> int:
        return self.bleeding_seconds // self.round_seconds


@cache
def tables() -> Tables:
    return load_table("tne", "tables", Tables)
