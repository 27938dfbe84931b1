"""What a D10 fight remembers.

Nothing is kept for every pair of units. A range follows from the two units' trails, and what an
observer knows follows from the target's cover and the few exposures that pierce it.
"""

from typing import Annotated, Literal

import msgspec

from tracker.engine.bookkeeping.kit import weapons_field
from tracker.engine.fields import Field
from tracker.engine.state import Fight, Record, Unit
from tracker.rules.d10.gear import (
    OpPool,
    Weapon,
    read_pools,
    read_weapons,
    write_pools,
    write_weapons,
)
from tracker.rules.d10.numbers import BOOK, UNHURT, Numbers, Wounded
from tracker.rules.d10.world_rules import WorldRules
from tracker.space.drawing import OBSTACLE, OPEN, SPECIAL, Grid
from tracker.space.hexes.terrain import Terrain, terrain_of

HP = 3
MOST_HP = 1_000
SKILL = 5
HEXES = Grid(
    False,
    {"open": OPEN, "obstacle": OBSTACLE, "cloaking": SPECIAL},
    "[1-9]|[0-9]{1,3}%",
    "A hex is . # ~ or terrain (7 or 70%), with spaces between.",
)
Wound = Literal["", "wounded", "critical", "out"]
Tier = Literal["primary", "secondary", "tertiary"]
Sight = Literal["revealed", "concealed", "dark", "cloaked"]


class Step(Record, array_like=True):
    """A unit's arrival in a hex. Without a map, a hex's number only tells who shares it."""

    tick: int
    hex: int
    change: int = 0  # without a map: to its range from every enemy


class Exposure(Record, kw_only=True):
    """A hole in a unit's cover: to one observer, to a side, or else the light of its attack."""

    observer: str = ""
    side: str = ""
    sender: str = ""  # who told that side
    round: int = 0  # light sets out in this round, from where everyone stood at this tick,
    tick: int = 0
    by_hexes: bool = False
    everywhere: int = 0  # and has reached every enemy by this round
    ends: list[str] = []  # each side's nearest and farthest observer
    closed: int | None = None  # the first whole round after it hid again

    @property
    def light(self) -> bool:
        return not (self.observer or self.side)


class Trace(msgspec.Struct, omit_defaults=True, kw_only=True, frozen=True):
    """What is left of a unit for a side that does not see it."""

    word: Sight | None = None  # how it was lost; None if it has never been noticed
    hex: int | None = None  # its last known place


class Preparing(Record):
    action: str
    paid: int
    round: int


class Role(Record):
    """The Initiator or the Responder, and the side that inherits the part."""

    unit: str = ""
    side: str = ""


class Fighter(Unit, kw_only=True):
    hp: Annotated[int, Field("hit points now", low=0, high=MOST_HP)] = HP
    max_hp: Annotated[int, Field("hit points when unhurt", "lasting", low=0, high=MOST_HP)] = 0
    op: Annotated[
        list[OpPool],
        Field(
            "a number, or pools: 2, Armour 3 defence, Grit 2", read=read_pools, write=write_pools
        ),
    ] = []
    weapon: Annotated[
        list[Weapon],
        Field(
            "its degree, or named weapons: rifle 5, knife 2",
            read=read_weapons,
            write=write_weapons,
            catalogue="weapons",
        ),
    ] = msgspec.field(default_factory=lambda: [Weapon(degree=SKILL)])
    weapons: Annotated[list[Weapon], weapons_field(Weapon)] = []
    defence: Annotated[int, Field("the skill for saves, hiding and cloaking", low=0)] = SKILL
    recon: Annotated[int, Field("the skill for finding hidden units", low=0)] = SKILL
    skills: Annotated[dict[str, int], Field("other skills: pilot 7, medic 4", low=0)] = {}
    tiers: Annotated[dict[str, Tier], Field("skills that wounds impair: recon secondary")] = {}
    identified: Annotated[bool, Field("starts revealed, not concealed", local=True)] = False
    cloaked: Annotated[bool, Field("cannot be detected or targeted")] = False
    can_cloak: Annotated[bool, Field("may cloak by a defence roll")] = False
    terrain: Annotated[
        int,
        Field("percentage for terrain_multiplier, off marked hexes", low=0, high=999, local=True),
    ] = 100
    betrayals: Annotated[list[str], Field("prisoners that its side has pressed", "lasting")] = []
    aboard: Annotated[str, Field("the vessel that it is crew of", "lasting", ties=True)] = ""  # id
    wielding: str = ""  # the name of the last used, if it has no list of `weapons`

    # This round's points
    ap: Annotated[int, Field("plain AP left, locked ones included", "moment", low=0)] = 0
    locked_ap: Annotated[int, Field("plain AP that cannot attack", "moment", low=0)] = 0
    attack_ap: Annotated[int, Field("AP that can only attack", "moment", low=0)] = 0
    defence_ap: Annotated[int, Field("concealment AP, which lapse", "moment", low=0)] = 0
    banked_ap: Annotated[int, Field("defence AP banked under a cloak", "moment", low=0)] = 0
    owed_ap: Annotated[int, Field("AP to be taken from the next round's", "moment", low=0)] = 0
    held: Annotated[bool, Field("has ended its batches for the round", "moment")] = False
    attacks: Annotated[int, Field("attacks made this round", "moment", low=0)] = 0
    granted: int = 0  # plain AP received
    cover: Sight | None = None  # for which its first round's defence AP were given
    melee_granted: int = 0
    preparing: Preparing | None = None
    arriving: dict[str, int] | None = None  # until its first AP: those that the GM wrote

    # Lines and suppression
    front_op: Annotated[int | None, Field("OP in front; none: all that fit", "lasting", low=0)] = (
        None
    )
    front_hp: Annotated[int, Field("HP in the front line", "lasting", low=0)] = 0
    hp_first: Annotated[bool, Field("an ordered back line loses HP before OP", "lasting")] = False
    suppressed_until: Annotated[int, Field("suppressed through this round", "moment", low=0)] = 0
    reeling: Annotated[bool, Field("loses 2 attack AP next round", "moment")] = False

    # Where it is
    at: Annotated[
        str,
        Field("its hex on the map, such as C4", "moment", on_arrival=lambda fight: bool(fight.map)),
    ] = ""
    trail: list[Step] = []
    ranges: dict[str, tuple[int, int]] = {}  # corrected by the GM: at which tick, and to what
    mingled: bool = False  # it has shared a hex
    engaged: bool = False
    moved_in: Annotated[int | None, Field("the round of its last move", "moment", low=0)] = None

    # Its cover
    concealed_since: Annotated[
        int | None, Field("its first whole round concealed; none if revealed", "moment")
    ] = None
    exposures: list[Exposure] = []
    veiled_from_units: list[str] = []
    veiled_from_sides: list[str] = []
    sheltered: bool = False  # by cloaking terrain
    came_cloaked: bool = False
    fought_in: Annotated[int, Field("the round it last attacked or was hit", "moment")] = 0
    shaken_in: Annotated[int, Field("the round it was last suppressed", "moment")] = 0
    hid_in: Annotated[int, Field("the round it last tried to hide", "moment", low=0)] = 0
    trace: Trace | None = None  # once it can be unseen: for every side but those that follow
    seen_by: list[str] = []
    lost: dict[str, Trace] = {}  # by the sides whose trace differs
    shown_at: int | None = None  # where the others last saw it

    # Surrender
    custody: Literal["", "prisoner", "pressed"] = ""
    captor: str = ""
    own_side: str = ""  # while it is pressed
    forfeited_op: Annotated[int, Field("OP lost by surrendering", "moment", low=0)] = 0
    ransomed: bool = False  # a captor has had OP for it
    defiant: Annotated[bool, Field("its captor may execute it", "moment")] = False

    @property
    def book(self) -> Numbers:
        return BOOK.amended(self.amendments)

    @property
    def standing(self) -> bool:
        return self.hp > 0 and self.custody != "prisoner"

    @property
    def away(self) -> str:
        return super().away or ("aboard" if self.aboard else "")

    @property
    def carried(self) -> list[Weapon]:
        if self.weapons or len(self.weapon) < 2:
            return self.weapons or self.weapon
        if self.weapon[0].name == self.wielding:
            return self.weapon
        return sorted(self.weapon, key=lambda each: each.name != self.wielding)

    @property
    def absence(self) -> str:
        """Why it is not standing."""
        return f"{self.name} is {'a prisoner' if self.hp else 'out'}."

    @property
    def wound(self) -> Wound:
        return "" if self.hp >= self.max_hp else self.wound_at(self.hp)

    def wound_at(self, hp: int) -> Wound:
        """Only damage wounds: a unit with 2 HP in all is not wounded at 2."""
        if hp >= self.max_hp or not hp:
            return "out" if hp < self.max_hp else ""
        book = self.book
        return (
            "critical"
            if hp <= book.critical.at_hp
            else "wounded"
            if hp <= book.wounded.at_hp
            else ""
        )

    @property
    def hurts(self) -> Wounded:
        """What its wounds cost it."""
        if self.hp >= self.max_hp:
            return UNHURT
        wound = self.wound_at(self.hp)
        return (
            self.book.critical
            if wound == "critical"
            else self.book.wounded
            if wound == "wounded"
            else UNHURT
        )

    @property
    def unseen(self) -> bool:
        """By any side."""
        return bool(self.lost or self.trace)

    def trace_for(self, side: str) -> Trace | None:
        """None if that side sees it."""
        if side == self.side or side in self.seen_by:
            return None
        return self.lost.get(side, self.trace)

    @property
    def hex(self) -> int:
        return self.trail[-1].hex


class Skirmish(Fight[Fighter], kw_only=True):
    options: WorldRules = msgspec.field(default_factory=WorldRules)
    range_: Annotated[int, Field("hexes between enemies at the start, with no map", low=0)] = 3
    map: Annotated[str, HEXES.field()] = ""
    fresh_map: bool = False  # it is still being drawn, so no side remembers it yet
    explored: dict[str, str] = {}  # by side: a set of hexes, in hexadecimal
    briefed: list[str] = []  # the sides for which traces are up to date
    ticks: int = 0  # the clock of trails
    last_arrival: int = 0  # the tick at which a unit last joined

    roles: list[Role] = []  # empty until the first attack
    slots: list[str] = []  # this round's, as far as chosen; "" is a vacant one
    last_slots: list[str] = []
    cursor: int = -1  # the slot that is acting, or has just acted
    pass_: int = 1

    @property
    def book(self) -> Numbers:
        return BOOK.amended(self.amendments)

    @property
    def offing(self) -> int | None:
        return self.options.offing

    @property
    def terrain(self) -> Terrain:
        return terrain_of(self.map)

    def crew(self, vessel: Fighter) -> list[Fighter]:
        return [each for each in self.away.values() if each.aboard == vessel.id]

    def suppressed(self, unit: Fighter) -> bool:
        return unit.suppressed_until >= self.round
