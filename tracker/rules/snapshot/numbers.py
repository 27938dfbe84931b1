"""The shape of data/snapshot/: the charts of what everything costs, and the other figures."""

from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Annotated, Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.book import Book, OpenTable, figure, modifier, wording
from tracker.engine.errors import Malformed
from tracker.engine.fields import Field
from tracker.engine.text import read_int
from tracker.engine.tree import Tree, as_pairs, as_text, located
from tracker.rules.shared.traveller.numbers import TravellerNumbers
from tracker.rules.shared.traveller.weapons import Size

Posture = Literal["standing", "crouching", "prone"]


class Mover(Protocol):
    species: str
    bulky: bool


class AttackMode(Struct):
    snap: Annotated[bool, Field("it takes snap_dm")] = False
    shots: Annotated[int, figure("its throws", 1, 10)] = 1
    parried: Annotated[bool, Field("it may be parried")] = False
    ap: int = 0  # these two are from the costs
    blade: dict[Size, int] = {}

    def cost(self, size: Size | None) -> int:
        return self.blade[size or "small"] if self.blade else self.ap


class Move(Struct):
    ap: Annotated[int, figure("AP for each stretch", 1)] = 1
    metres: Annotated[int, figure("a stretch", 1)] = 1
    start: Annotated[int, figure("AP to begin")] = 0
    prone: Annotated[bool, Field("it needs no standing up")] = False
    species: Annotated[dict[str, int], figure("a stretch, for that species", 1)] = {}

    def stride(self, unit: Mover) -> int:
        return self.species.get(unit.species, self.metres)

    def cost(self, unit: Mover, metres: Fraction) -> int:
        return self.start + self.ap * ceil(metres / self.stride(unit))

    def reach(self, unit: Mover, ap: int) -> int:
        """The metres that so many AP buy."""
        return max(0, ap - self.start) // self.ap * self.stride(unit)

    def rate(self, unit: Mover) -> str:
        start = f"{self.start} + " if self.start else ""
        return f"{start}{self.ap} AP per {self.stride(unit)} m"


class Action(Struct):
    does: Annotated[str, wording("its wording in the list and the log")]
    die: Annotated[int, figure("the sides of a die that adds to its cost")] = 0
    bulky: Annotated[int, figure("its cost for the bulky")] = 0
    abort: Annotated[int, figure("AP to give it up")] = 0
    metres: Annotated[float, figure("how far it carries, on a map")] = 0
    moves: Annotated[bool, wording("it can be sneaked")] = False
    grenade: Annotated[bool, wording("it throws one")] = False
    takes_all: Annotated[bool, wording("it takes all the AP that are left")] = False
    evades: Annotated[bool, wording("it leaves the unit evading")] = False
    pushes: Annotated[bool, wording("it moves somebody else")] = False
    posture: Annotated[Posture | None, wording("how it leaves the unit")] = None
    ap: list[int] = []  # from the costs

    def parts(self, unit: Mover) -> list[int]:
        """The fixed part of its cost."""
        return [self.bulky] if self.bulky and unit.bulky else self.ap

    def price(self, unit: Mover) -> str:
        return "+".join(map(str, self.parts(unit))) + (f"+d{self.die}" if self.die else "")


class WoundTier(Struct):
    name: Annotated[str, wording("its status")]
    thirds: Annotated[int, figure("the thirds of a stat that are lost", 1, 3)]
    ap: Annotated[int, figure("AP off each round")]
    dice: Annotated[int, figure("and so many d6 more", 1, 20)]


class FirstWound(Struct):
    ap: Annotated[int, figure("AP lost at once")]
    up_to: Annotated[int | None, figure("only if it is of so many points or fewer")]


class Waking(Struct):
    limit: Annotated[int, figure("it is harder once damage + d6 is over END times this")]
    harder: Annotated[int, figure("END is then divided by this", 1)]


def _read_costs(tree: Tree) -> dict[str, list[int]]:
    """The chart has some in parts: `2+4+1`."""
    costs = {}
    for name, cost in as_pairs(tree, "cost").items():
        with located(cost):
            parts = as_text(cost, name).split("+")
            costs[str(name)] = [read_int(each, name, 1, 1_000) for each in parts]
    return costs


class Numbers(TravellerNumbers):
    least_ap: Annotated[int, figure("the fewest AP that a round gives")]
    ap_per_initiative: Annotated[int, figure("AP for each pip of initiative", 0, 10)]
    cost: Annotated[dict[str, list[int]], Field("AP", read=_read_costs)]
    blade_cost: Annotated[dict[str, dict[Size, int]], figure("AP, by the blade's size", 1)]
    new_actions: Annotated[dict[str, int], OpenTable("AP for an action of your own", low=0)]
    move: Annotated[dict[str, Move], OpenTable("a way of moving")]
    stealth: Annotated[int, figure("sneaking or evading multiplies a cost by this", 1)]
    attack: Annotated[dict[str, AttackMode], Field("a mode of attack")]
    action: Annotated[dict[str, Action], Field("an action")]
    snap_dm: Annotated[int, modifier("to a snap attack")]
    stealth_dm: Annotated[int, modifier("against a sneaking or evading target")]
    first_wound: Annotated[FirstWound, Field("the fight's first wound")]
    wound_tiers: Annotated[list[WoundTier], Field("a lasting wound")]
    knockdown_rounds: Annotated[int, figure("rounds without AP, with this one; 0 for none")]
    waking: Annotated[Waking, Field("waking")]
    blast_metres: Annotated[float, figure("a grenade's reach, on a map")]

    def __post_init__(self) -> None:
        super().__post_init__()
        if twin := next((name for name in self.new_actions if name in self.cost), None):
            raise Malformed(f"{twin} is on the charts. Change cost.{twin}.")

    @cached_property
    def attacks(self) -> dict[str, AttackMode]:
        return {
            name: replace(
                mode, ap=sum(self.cost.get(name, ())), blade=self.blade_cost.get(name, {})
            )
            for name, mode in self.attack.items()
        }

    @cached_property
    def actions(self) -> dict[str, Action]:
        charted = {name: replace(each, ap=self.cost[name]) for name, each in self.action.items()}
        return charted | {
            name: Action(f"acts to {name.replace('-', ' ')}", ap=[ap])
            for name, ap in self.new_actions.items()
        }


BOOK = Book(Numbers, "ugm/traveller", "snapshot/costs", "snapshot/numbers")
