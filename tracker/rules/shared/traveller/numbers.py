"""The shape of data/ugm/traveller.yaml."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.book import OpenTable, figure, modifier
from tracker.engine.errors import Malformed
from tracker.engine.fields import Field
from tracker.rules.shared.traveller.weapons import UNARMED, Band, Weapon, read_damage

_Stat = Literal["STR", "DEX", "END", "INT", "EDU", "SOC"]


class HighAbility(Struct):
    stat: Annotated[int, figure("a stat of this or more")]
    less: Annotated[int, figure("on a roll at or under the stat less this")]


class Search(Struct):
    skill: Annotated[str, Field("its skill")]
    stat: Annotated[_Stat, Field("its stat")]
    dm: Annotated[int, modifier("its difficulty")]


class TravellerNumbers(Struct, dict=True):
    success: Annotated[int, figure("the total that a task or an attack needs")]
    high_ability: Annotated[HighAbility, figure("a second +1")]
    recon: Annotated[Search, Field("the task that finds a hidden enemy")]
    difficulties: Annotated[dict[str, int], OpenTable("a task's DM")]
    governs: Annotated[dict[str, _Stat], OpenTable("the stat that a task's key begins with")]
    bands: Annotated[
        dict[Band, float], figure("the band's far edge in metres, on squares", 0, 10**5)
    ]
    unarmed: Annotated[str, Field("the damage of fists", read=read_damage)]
    recovery: Annotated[int, figure("the percentage of lost points that recover gives", 0, 100)]
    protection: Annotated[
        dict[str, int], OpenTable("an armour's points, which only traits use", low=0)
    ]
    round_seconds: Annotated[int, figure("the length of a round", 1)]

    def __post_init__(self) -> None:
        if list(self.bands.values()) != sorted(self.bands.values()):
            raise Malformed("Each of the bands must reach at least as far as the one before.")

    @cached_property
    def fists(self) -> Weapon:
        return replace(UNARMED, damage=self.unarmed)
