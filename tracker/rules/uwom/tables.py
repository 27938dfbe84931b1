"""The shape of data/uwom/tables.yaml."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Struct

from tracker.engine.book import Book, figure, modifier, wording
from tracker.engine.errors import Malformed
from tracker.engine.fields import Field

Colour = Literal["violet", "blue", "green", "yellow", "orange", "red"]


class Special(Struct, frozen=True):
    colour: Annotated[Colour, wording("its colour")]
    name: Annotated[str, wording("its name")]
    d6: Annotated[int, figure("its face in a pool", 1, 6)]
    d20: Annotated[int, figure("its face on a d20", 1, 20)]

    def __str__(self) -> str:
        return f"{self.colour.capitalize()}, {self.name}"


class Scale(Struct, frozen=True):
    attacks: Annotated[str, wording("what a figure does")]
    defeated: Annotated[str, wording("what it is when beaten")]
    weapon: Annotated[str, wording("what it may lose")]


class Tables(Struct, dict=True):
    specials_on: Annotated[list[Special], Field("the special result")]
    guard_bonus: Annotated[int, modifier("violet's bonus to AC")]
    guard_rounds: Annotated[int, figure("the rounds that it lasts, with this one")]
    free_inches: Annotated[int, figure("yellow's movement")]
    off_balance: Annotated[int, modifier("to the next attack, for an unarmed fumble")]
    descending_base: Annotated[int, figure("with descending AC, the d20 must reach this less AC")]
    percent_per_pip: Annotated[int, figure("the percentage that a +1 is worth", 1, 100)]
    search: Annotated[int, figure("a d6 at or under this finds a hidden enemy")]
    hp_per_hit_die: Annotated[int, figure("for a figure whose HP are not given", 1)]
    least_damage: Annotated[int, figure("the least that a hit does")]
    scales: Annotated[dict[str, Scale], wording("a scale changes these words, and no rule")]

    def __post_init__(self) -> None:
        if len(self.on_d6) < len(self.specials_on):
            raise Malformed("Two special results are on one face of the d6. Swap both at once.")

    @cached_property
    def on_d6(self) -> dict[int, Special]:
        return {each.d6: each for each in self.specials_on}

    @cached_property
    def faces_by_colour(self) -> dict[str, int]:
        return {each.colour: each.d6 for each in self.specials_on}

    @cached_property
    def highest_first(self) -> list[Special]:
        return sorted(self.specials_on, key=lambda each: -each.d20)


BOOK = Book(Tables, "uwom/tables")
