"""What every written game's units and fights have. Each game's own fields are added to these."""

from collections.abc import Sequence
from typing import Annotated

from tracker.engine.fields import Field
from tracker.engine.meanings import Fate
from tracker.engine.state import BaseWeapon, Record
from tracker.rules.shared.mapped.aiming import Shape
from tracker.rules.shared.mapped.state import MappedFight, MappedUnit


class Weapon(BaseWeapon, kw_only=True):
    shape: Annotated[
        Shape, Field("of its blast; a cone or a line is that many squares long", rare=True)
    ] = "ball"


class Cause(Record):
    """One of a condition's. It ends with the last of them."""

    condition: str
    keeper: str = ""  # the unit that holds it, if any does
    roll: str = ""  # the game's effect whose success ends this cause
    terms: dict[str, bool | int | str] = {}  # what that takes


class Zone(Record):
    """Ground that a unit keeps up, until it lets go."""

    keeper: str
    name: str
    squares: list[str] = []
    within: int = 0  # or so many squares round its keeper, wherever that goes


class Fighter(MappedUnit, kw_only=True):
    initiative: Annotated[int | None, Field("its place in the order goes by this", "moment")] = None
    rolled_initiative: bool = False
    statuses: list[str] = []  # those that held when it was last looked at
    fate: Fate = ""
    swayed: bool = False  # it had a condition then
    acts: dict[str, int] = {}  # in this turn, by action
    apart: dict[str, float] = {}  # from other units, with no map
    holds: list[tuple[str, str]] = []  # conditions that it keeps up: on whom, and which
    causes: list[Cause] = []  # of its own conditions, where they are held or rolled against
    partings: dict[str, str] = {}  # by the foes that its last move left: the square beside each
    zones_met: list[str] = []  # in this turn, by their keepers
    last_target: str = ""
    last_attacker: str = ""

    @property
    def down(self) -> bool:
        return self.fate != ""

    @property
    def carried(self) -> Sequence[BaseWeapon]:
        weapons: Sequence[BaseWeapon] = getattr(self, "weapons", ())
        return weapons


class Combat(MappedFight[Fighter], kw_only=True):
    stirred: list[str] = []  # units that this command has changed
    zones: list[Zone] = []


def stir(fight: Combat, unit: Fighter) -> None:
    if unit.id not in fight.stirred:
        fight.stirred.append(unit.id)
