"""Small arms, and what their rounds do to armour."""

import re
from typing import Annotated

from msgspec.structs import replace

from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import Field
from tracker.engine.state import BaseWeapon, Record
from tracker.engine.tree import Tree, as_text
from tracker.rules.tne.tables import Band, Rof, Tables

NIL = "Nil"


def _read_pen(tree: Tree) -> str:
    text = as_text(tree, "pen")
    values = [each.strip().capitalize() for each in re.split("[-–]", text)]
    if len(values) > 3 or not all(re.fullmatch(f"[0-9]{{1,3}}|{NIL}", each) for each in values):
        raise Malformed(
            f"pen is up to three numbers or Nil, such as 1-Nil or 2-3-Nil, not {quoted(text)}."
        )
    return "-".join(values)


class Bullet(Record):
    """What one hit brings, at the range from which it was fired."""

    dice: int
    pen: int | None  # None is Nil
    times: int  # the band's multiplier

    def stopped_by(self, armour: int) -> int:
        if self.pen is None:
            return self.dice if armour else 0
        return min(self.dice, self.pen * armour)


class Weapon(BaseWeapon, kw_only=True):
    name: Annotated[str, Field("what it is called")] = "weapon"
    rof: Annotated[Rof, Field("its rate of fire")] = "SA"
    dam: Annotated[int, Field("d6 of damage", low=1, high=100)]
    pen: Annotated[str, Field("dice that a point of armour stops", read=_read_pen)] = NIL
    recoil: Annotated[int, Field("for each shot", low=0)] = 0
    burst_recoil: Annotated[int | None, Field("for each burst, if not the same", low=0)] = None
    range: Annotated[int, Field("its base range in metres", low=1)] = 0
    melee: Annotated[bool, Field("it strikes, and has no range")] = False
    handgun: Annotated[bool, Field("recoils less in two hands")] = False
    shotgun: Annotated[bool, Field("spreads at medium and long range")] = False
    sights: Annotated[bool, Field("electronic: a level easier close by")] = False
    smart_link: Annotated[bool, Field("a level easier at any range")] = False
    scope: Annotated[int, Field("its scope's power", low=0)] = 0
    enhanced: Annotated[bool, Field("loaded with enhanced rounds")] = False

    def __post_init__(self) -> None:
        if not (self.range or self.melee):
            raise Malformed(
                "weapon needs range: its base range in metres, as in range 50. Or melee."
            )

    def rounds_for(self, pulls: int, burst: bool) -> int:
        return pulls * (int(self.rof) if burst and self.automatic else 1)

    def blow(self, book: Tables) -> Bullet:
        """What a blade or a blast brings, which no range changes."""
        return replace(self.bullet(book.bands[0], book), times=1)

    @property
    def automatic(self) -> bool:
        return self.rof != "SA"

    def recoil_of(self, burst: bool) -> int:
        return self.burst_recoil if burst and self.burst_recoil is not None else self.recoil

    def spreads(self, band: Band) -> bool:
        return self.shotgun and band.shot_spreads

    def bullet(self, band: Band, book: Tables) -> Bullet:
        fire, listed = book.fire, self.pen.split("-")
        value = listed[min(band.pen, len(listed) - 1)]
        dice, pen = self.dam, None if value == NIL else int(value)
        if self.enhanced:
            dice += fire.enhanced_dam
            if pen is not None:
                pen += fire.enhanced_pen
                pen = pen if pen < dice else None
        return Bullet(fire.shotgun_dam if self.spreads(band) else dice, pen, band.damage)
