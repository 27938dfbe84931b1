"""The host game's roll to hit, on a d20 or on percentile dice."""

from collections.abc import Sequence

from tracker.engine.arithmetic import Sum
from tracker.rules.uwom.state import Figure, Melee
from tracker.rules.uwom.tables import Special


def armour(fight: Melee, figure: Figure) -> Sum:
    """The number that d20 + bonus must reach."""
    needed = Sum(figure.ac, f"AC {figure.ac}")
    if fight.options.armour_class == "descending":
        base = fight.book.descending_base
        needed = Sum(base - figure.ac, f"{base - figure.ac} (AC {figure.ac})")
    return needed.add(_guard(figure), "guarded")


def _guard(figure: Figure) -> int:
    return figure.book.guard_bonus if figure.guarded else 0


def _special(fight: Melee, natural: int) -> Special | None:
    """The table's row for a natural d20. Red has no band: it is a 1 alone."""
    for row in fight.book.highest_first:
        if row.d20 <= natural:
            in_band = fight.options.specials == "bands" and row.colour != "red"
            return row if in_band or row.d20 == natural else None
    return None


class D20:
    """A hit when d20 + bonus reaches AC. A natural 1 misses, and is red."""

    sides = 20

    def __init__(
        self, fight: Melee, actor: Figure, target: Figure, modifiers: Sequence[tuple[int, str]]
    ) -> None:
        self._fight, self._needed = fight, armour(fight, target)
        self.terms = [(actor.bonus, "bonus"), *modifiers]
        self._bonus = sum([value for value, _ in self.terms])

    def hits(self, face: int) -> bool:
        return face > 1 and face + self._bonus >= self._needed.total

    def margin(self, face: int) -> int:
        return face + self._bonus - self._needed.total

    def special(self, face: int, hit: bool) -> Special | None:
        return _special(self._fight, face) if hit or face == 1 else None

    def before(self) -> str:
        return f"{Sum(0, 'd20').extend(self.terms).working} against {self._needed}"

    def after(self, face: int) -> str:
        if face == 1:
            return "a natural 1"
        return f"{Sum(face).extend(self.terms)} against {self._needed}"


class Percentile:
    """A hit when d100 is at or under the chance. Five faces stand for each face of a d20."""

    sides = 100

    def __init__(
        self, fight: Melee, actor: Figure, target: Figure, modifiers: Sequence[tuple[int, str]]
    ) -> None:
        self._fight, self._step = fight, fight.book.percent_per_pip
        self._chance = Sum(actor.chance, f"{actor.chance}%")
        for value, reason in (*modifiers, (-_guard(target), "guarded")):
            self._chance.add(value * self._step, reason)

    def hits(self, face: int) -> bool:
        return face <= self._chance.total

    def margin(self, face: int) -> int:
        return self._chance.total - face

    def special(self, face: int, hit: bool) -> Special | None:
        return _special(self._fight, -(-face // self._step)) if hit else None

    def before(self) -> str:
        return str(self._chance)

    def after(self, face: int) -> str:
        return f"{face} against {self._chance}"
