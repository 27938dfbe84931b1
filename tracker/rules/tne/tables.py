"""The shape of data/tne/tables.yaml."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from tracker.engine.book import Book, OpenTable, figure, wording
from tracker.engine.errors import Malformed
from tracker.engine.fields import Field, Usually
from tracker.engine.text import match_word

Difficulty = Literal["easy", "average", "difficult", "formidable", "impossible"]
Rof = Literal["SA", "3", "5", "10"]
Body = Literal["biped", "multiped"]
Grade = Literal["elite", "veteran", "experienced", "novice"]
LOCATIONS = Usually((
    "head", "chest", "abdomen", "right-arm", "left-arm", "right-leg", "left-leg",
    "forequarter", "hindquarter",
))  # fmt: skip
Location = Annotated[str, LOCATIONS]

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class Scale(Struct):
    times: Annotated[int, figure("times this", 1)] = 1
    over: Annotated[int, figure("divided by this", 1)] = 1

    def __str__(self) -> str:
        return f"×{self.times}" * (self.times > 1 or self.over == 1) + f"÷{self.over}" * (
            self.over > 1
        )


class Band(Struct):
    name: Annotated[str, wording("its name")]
    reach: Annotated[int, figure("its far edge, in base ranges", 1)]
    aimed: Annotated[Difficulty, Field("aimed fire")]
    pen: Annotated[int, figure("the place to read in a penetration, from 0", 0, 2)]
    rapid: Annotated[Difficulty | None, Field("rapid fire")] = None
    damage: Annotated[int, figure("multiplies damage", 1)] = 1
    shot_spreads: Annotated[bool, Field("a shotgun spreads")] = False


class Rate(Struct):
    bullets: Annotated[int, figure("dice in a burst", 1, 100)]
    lost: Annotated[int, figure("dice lost for each band beyond short")]
    zone: Annotated[int, figure("the danger zone's width")]


class Expertise(Struct):
    xp: Annotated[int, figure("its price")]
    misses_from: Annotated[int, figure("a shot misses on this or more", 2, 21)]
    recoil: Annotated[int, figure("recoil that it absorbs")]
    range: Annotated[int, figure("metres on an aimed shot's base range")]


class Fire(Struct):
    braced: Annotated[int, figure("metres of base range for being braced")]
    prone: Annotated[int, figure("metres of base range for lying prone")]
    scope: Annotated[int, figure("metres of base range for each power of a scope")]
    sights_within: Annotated[int, figure("sights help within so many metres")]
    two_handed: Annotated[int, figure("recoil that a second hand takes off")]
    enhanced_dam: Annotated[int, figure("more dice for enhanced rounds", 0, 100)]
    enhanced_pen: Annotated[int, figure("their penetration is better by this")]
    outstanding_damage: Annotated[int, figure("an outstanding hit multiplies damage", 1)]
    stray_chance: Annotated[int, figure("divides the number for suppressing and strays", 1)]
    stray_share: Annotated[int, figure("one in this many missed dice stays live", 1, 100)]
    shotgun_rate: Annotated[Rof, Field("the rate of fire of spreading shot")]
    shotgun_dam: Annotated[int, figure("the dice of a pellet", 1, 100)]


class Part(Struct):
    strength: Annotated[int, figure("its Base has STR times this")] = 2
    con: Annotated[int, figure("and CON times this")] = 2
    vital: Annotated[bool, Field("a hit there may auto-kill")] = False
    limb: Annotated[bool, Field("a slight wound impairs it")] = False


class WoundLevels(Struct):
    slight: Annotated[float, figure("slight from Base times this")]
    serious: Annotated[float, figure("serious over Base times this")]
    critical: Annotated[float, figure("critical over Base times this")]


class Npc(Struct):
    initiative: Annotated[int, figure("initiative")]
    attribute: Annotated[int, figure("STR, AGL and CON", 1)]
    asset: Annotated[int, figure("asset")]
    unarmed: Annotated[int, figure("unarmed damage")]


class Tables(Struct):
    difficulties: Annotated[dict[Difficulty, Scale], Field("the asset")]
    margin: Annotated[int, figure("this far under is outstanding, and over catastrophic", 1)]
    bands: Annotated[list[Band], Field("the range band")]
    rates: Annotated[dict[Rof, Rate], Field("at that rate of fire")]
    expertise: Annotated[dict[int, Expertise], Field("that level of expertise")]
    fire: Annotated[Fire, Field("")]
    indirect: Annotated[dict[str, Difficulty], Field("the difficulty of indirect fire")]
    bodies: Annotated[dict[Body, list[str]], Field("the location on each face of its die")]
    locations: Annotated[dict[str, Part], OpenTable("the location")]
    wound_levels: Annotated[WoundLevels, Field("a wound is")]
    initiative_lost: Annotated[dict[str, int], figure("initiative lost to the worst wound")]
    second_action_from: Annotated[int, figure("the initiative that acts twice", 1)]
    round_seconds: Annotated[int, figure("the length of a round", 1)]
    bleeding_seconds: Annotated[int, figure("until a critical wound kills", 1, 100_000)]
    grades: Annotated[dict[Grade, Npc], Field("an NPC of that grade")]
    run: Annotated[int, figure("the most metres that one action moves", 1)]
    reach: Annotated[int, figure("the range after a strike")]
    moving_from: Annotated[list[int], figure("a target is a level harder from each speed", 1)]
    search_asset: Annotated[int, figure("a search's asset, before Observation")]

    def __post_init__(self) -> None:
        for body, faces in self.bodies.items():
            if not 2 <= len(faces) <= 100:
                raise Malformed(f"bodies.{body} has a location for each face, from 2 to 100.")
            faces[:] = [match_word("location", each, self.locations) for each in faces]
        if "all" in self.locations:
            raise Malformed("A location cannot be called all, which armour means by everywhere.")
        levels = self.wound_levels
        if not levels.slight <= levels.serious <= levels.critical:
            raise Malformed("wound_levels must rise from slight to serious to critical.")

    @property
    def bleeding_rounds(self) -> int:
        return max(1, self.bleeding_seconds // self.round_seconds)


BOOK = Book(Tables, "tne/tables")
