"""The charts of what everything costs, from data/snapshot/costs.yaml."""

from fractions import Fraction
from functools import cache
from math import ceil

from msgspec import Struct

from tracker.engine.data_files import load_table
from tracker.rules.shared.traveller.weapons import Size
from tracker.rules.snapshot.state import Posture, Trooper


class AttackMode(Struct):
    ap: int = 0
    blade: dict[Size, int] = {}
    snap: bool = False
    shots: int = 1
    parried: bool = False

    def cost(self, size: Size | None) -> int:
        return self.blade[size or "small"] if self.blade else self.ap


class Move(Struct):
    ap: int
    metres: int
    start: int = 0
    prone: bool = False
    species: dict[str, int] = {}

    def stride(self, unit: Trooper) -> int:
        return self.species.get(unit.species, self.metres)

    def cost(self, unit: Trooper, metres: Fraction) -> int:
        return self.start + self.ap * ceil(metres / self.stride(unit))

    def reach(self, unit: Trooper, ap: int) -> int:
        """The metres that so many AP buy."""
        return max(0, ap - self.start) // self.ap * self.stride(unit)

    def rate(self, unit: Trooper) -> str:
        start = f"{self.start} + " if self.start else ""
        return f"{start}{self.ap} AP per {self.stride(unit)} m"


class Action(Struct):
    ap: list[int]
    does: str
    die: int = 0
    bulky: int = 0
    abort: int = 0
    moves: bool = False
    grenade: bool = False
    takes_all: bool = False
    evades: bool = False
    pushes: bool = False
    metres: float = 0
    posture: Posture | None = None

    def parts(self, unit: Trooper) -> list[int]:
        """The fixed part of its cost."""
        return [self.bulky] if self.bulky and unit.bulky else self.ap

    def price(self, unit: Trooper) -> str:
        return "+".join(map(str, self.parts(unit))) + (f"+d{self.die}" if self.die else "")


class Costs(Struct):
    attacks: dict[str, AttackMode]
    parry: dict[Size, int]
    moves: dict[str, Move]
    stealth: int
    actions: dict[str, Action]


@cache
def costs() -> Costs:
    return load_table("snapshot", "costs", Costs)
