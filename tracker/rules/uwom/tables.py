"""The numbers and words in data/uwom/tables.yaml."""

from functools import cache
from typing import Literal

import msgspec

from tracker.engine.data_files import load_table
from tracker.rules.uwom.state import Melee

Colour = Literal["violet", "blue", "green", "yellow", "orange", "red"]


class Special(msgspec.Struct, frozen=True):
    colour: Colour
    name: str
    d6: int
    d20: int

    def __str__(self) -> str:
        return f"{self.colour.capitalize()}, {self.name}"


class Scale(msgspec.Struct, frozen=True):
    attacks: str
    defeated: str
    weapon: str


class Tables(msgspec.Struct, frozen=True):
    specials: list[Special]  # highest first
    guard_bonus: int
    guard_rounds: int
    free_inches: int
    off_balance: int
    descending_base: int
    percent_per_pip: int
    search: int
    scales: dict[str, Scale]


@cache
def tables() -> Tables:
    return load_table("uwom", "tables", Tables)


@cache
def special_on_d6(face: int) -> Special:
    return next(each for each in tables().specials if each.d6 == face)


@cache
def faces_by_colour() -> dict[str, int]:
    return {each.colour: each.d6 for each in tables().specials}


def wording(fight: Melee) -> Scale:
    return tables().scales[fight.options.scale]
