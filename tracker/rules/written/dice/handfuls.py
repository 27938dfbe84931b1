"""Dice of one kind that are thrown together: what they come to, and every way that they can."""

from collections.abc import Collection, Hashable, Sequence
from functools import lru_cache

from msgspec import Struct

from tracker.engine.odds import TooManyOutcomes

MOST_EXPLOSIONS = 5  # of one die, so that odds are exact
FACTS = {
    "highest": "the highest die",
    "lowest": "the lowest die",
    "ones": "how many dice show 1",
    "tops": "how many show their highest face",
    "matches": "the most dice that show the same face",
}
_MOST_WORK = 40_000

Die = tuple[int, ...]  # its face, and those of its explosions
Way = tuple[tuple[Die, ...], int]  # one throw that stands for so many


class Handful(Struct, frozen=True):
    number: int
    sides: int
    edge: int = 0  # so many more are thrown, and the worst dropped; below 0, the best
    least: int | None = None  # the faces are counted and not added: those of at least this,
    most: int | None = None  # or at most this
    exploding: bool = False
    sign: int = 1
    type: str = ""
    rival: int = 0  # of a throw's rivals only one counts: above 0 the best, and below the worst

    def __str__(self) -> str:
        text = f"{self.thrown if self.thrown > 1 else ''}d{self.sides}" + "!" * self.exploding
        if self.edge:
            kept = f" {self.number}" if self.number > 1 else ""
            text += f" keep {'highest' if self.edge > 0 else 'lowest'}{kept}"
        if self.counts:
            text += f" counting {self.least}+" if self.most is None else f" counting 1–{self.most}"
        return text

    @property
    def thrown(self) -> int:
        return self.number + abs(self.edge) if self.number else 0

    @property
    def counts(self) -> bool:
        return self.least is not None or self.most is not None

    def explodes(self, die: Die) -> bool:
        return self.exploding and die[-1] == self.sides and len(die) <= MOST_EXPLOSIONS

    def exploded(self, dice: Sequence[Die]) -> list[int]:
        return [index for index, die in enumerate(dice) if self.explodes(die)]

    def _count(self, die: Die) -> int:
        if self.most is not None:
            return sum(face <= self.most for face in die)
        return sum(face >= (self.least or 0) for face in die)

    def kept(self, dice: Sequence[Die]) -> list[int]:
        scores = list(map(self._count if self.counts else sum, dice))
        return sorted(scores, reverse=self.edge > 0)[: self.number] if self.edge else scores

    def total(self, dice: Sequence[Die]) -> int:
        return self.sign * sum(self.kept(dice))

    def working(self, dice: Sequence[Die]) -> str:
        """`3+4`, `18 of 18,3`, or `2 of 6,5,1`."""
        faces = ["!".join(map(str, die)) for die in dice]
        if self.edge or self.counts:
            return f"{abs(self.total(dice))} of {','.join(faces) or 'no dice'}"
        return ("−" if self.sign < 0 else "+").join(faces) or "0"


def facts_of(dice: Sequence[Die], sides: int, wanted: Collection[str] = FACTS) -> dict[str, int]:
    found = _facts(tuple(dice), sides)
    return {name: found[name] for name in wanted}


@lru_cache(maxsize=1024)
def _facts(dice: tuple[Die, ...], sides: int) -> dict[str, int]:
    faces = [die[0] for die in dice]
    return {
        "highest": max(faces, default=0),
        "lowest": min(faces, default=0),
        "ones": faces.count(1),
        "tops": faces.count(sides),
        "matches": max(map(faces.count, set(faces)), default=0),
    }


@lru_cache(maxsize=128)
def ways(handful: Handful, facts: tuple[str, ...] = (), given: tuple[int, ...] = ()) -> list[Way]:
    """A throw for each result, as far as its total and these facts tell them apart."""

    def result(dice: tuple[Die, ...]) -> Hashable:
        if "matches" in facts:
            return tuple(sorted(dice))
        kept = handful.kept(dice)
        known = facts_of(dice, handful.sides, facts).values() if facts else ()
        return tuple(kept) if handful.edge else sum(kept), *known

    found: list[Way] = [((), 1)]
    every, work = _one_die(handful), 0
    for index in range(handful.thrown):
        falls = [e for e in every if e[0][0] == given[index]] if given[index:] else every
        if (work := work + len(found) * len(falls)) > _MOST_WORK:
            raise TooManyOutcomes
        merged: dict[Hashable, Way] = {}
        for before, weight in found:
            for die, chance in falls:
                first, so_far = merged.get(key := result(dice := (*before, die)), (dice, 0))
                merged[key] = first, so_far + weight * chance
        found = list(merged.values())
    return found


def _one_die(handful: Handful) -> list[tuple[Die, int]]:
    sides, deepest = handful.sides, MOST_EXPLOSIONS * handful.exploding
    return [
        (die, sides ** (deepest - depth))
        for depth in range(deepest + 1)
        for face in range(1, sides + 1)
        if not handful.explodes(die := (*[sides] * depth, face))
    ]
