"""The shape of data/d10/numbers.yaml."""

from typing import Annotated

from msgspec import Struct

from tracker.engine.book import Book, OpenTable, figure, modifier
from tracker.engine.errors import Malformed, quoted


class Wounded(Struct):
    at_hp: Annotated[int, figure("with this many HP left, or fewer")]
    ap: Annotated[int, modifier("to its AP each round")]
    attack_cost: Annotated[int, figure("more AP for each attack")]
    melee: Annotated[int, modifier("to its base in melee")]
    save: Annotated[int, modifier("to its saves against suppression")]
    secondary: Annotated[int, modifier("to its secondary skills")]
    tertiary: Annotated[int, modifier("to its tertiary skills")]


UNHURT = Wounded(0, 0, 0, 0, 0, 0, 0)


class Suppression(Struct):
    unshaken_on: Annotated[int, figure("a save at or under this loses nothing")]
    success: Annotated[int, figure("attack AP lost on a successful save")]
    failure: Annotated[int, figure("attack AP lost on a failed save")]
    melee: Annotated[int, figure("attack AP lost next round, in melee")]
    recon: Annotated[int, modifier("to recon")]


class MoveCost(Struct):
    sideways: Annotated[int, figure("sideways", 1)]
    toward: Annotated[int, figure("toward or away from the enemy", 1)]
    out_of_melee: Annotated[int, figure("out of melee", 1)]
    suppressed: Annotated[int, figure("more, when suppressed")]
    mp: Annotated[int, figure("under movement mp", 1)]
    mp_into_melee: Annotated[int, figure("into an enemy's, under movement mp", 1)]


class Numbers(Struct):
    ap_per_round: Annotated[int, figure("AP that a unit gets each round", 1, 100)]
    cost: Annotated[dict[str, int], figure("AP for the action", 1)]
    move_cost: Annotated[MoveCost, figure("AP for a hex")]
    range_bonus: Annotated[dict[str, int], OpenTable("to the base, by the range in hexes")]
    aware: Annotated[int, figure("what being aware takes off an attack, or soaks")]
    melee_ap: Annotated[int, figure("attack AP for being in melee")]
    allied_range: Annotated[int, figure("hexes between allies, with no map", 1)]
    unlisted_skill: Annotated[int, figure("a skill that is not on the sheet")]
    wounded: Annotated[Wounded, figure("a wounded unit")]
    critical: Annotated[Wounded, figure("a critical unit")]
    suppression: Annotated[Suppression, figure("suppression")]
    cover_ap: Annotated[dict[str, int], figure("a concealed unit's defence AP each round")]
    quiet_rounds: Annotated[dict[str, int], figure("rounds of peace before it can hide")]
    rounds_to_go_dark: Annotated[int, figure("whole rounds concealed, until it is dark", 1)]
    cloak_ap: Annotated[int, figure("defence AP that a cloak banks each round")]
    moved_bonus: Annotated[int, modifier("to recon, against a unit that has moved")]

    def __post_init__(self) -> None:
        for key in self.range_bonus:
            if key != "melee" and not (key.isascii() and key.isdigit() and key[0] != "0"):
                raise Malformed(f"range_bonus is by melee, 1, 2 and so on, not {quoted(key)}.")


BOOK = Book(Numbers, "d10/numbers")
