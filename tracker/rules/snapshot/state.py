"""A Snapshot fight."""

from typing import Annotated, Literal

import msgspec

from tracker.engine.fields import Field
from tracker.engine.state import Record
from tracker.engine.table import Table
from tracker.engine.text import match_word
from tracker.engine.tree import Tree, as_text
from tracker.rules.shared.initiative import Together, When
from tracker.rules.shared.traveller.character import Character, TravellerFight, TravellerOptions
from tracker.rules.shared.traveller.weapons import Weapon, read_damage
from tracker.rules.snapshot.numbers import BOOK, Numbers, Posture
from tracker.space.squares.geometry import COMPASS, Facing

Stealth = Literal["sneaking", "evading"]


def _read_species(tree: Tree) -> str:
    word = as_text(tree, "species").replace("'", "").replace("’", "")
    return match_word("species", word, ("human", "vargr", "kkree"))


def _read_facing(tree: Tree) -> str | None:
    if (word := as_text(tree, "facing")).lower() == "none":
        return None
    return match_word("facing", word, COMPASS.values(), prefix=True)[0]


class Trooper(Character, kw_only=True):
    initiative: Annotated[int | None, Field("its d6; rolled if not given", low=1, high=6)] = None
    species: Annotated[str, Field("human, vargr or kkree", read=_read_species)] = "human"
    bulky: Annotated[bool, Field("in a vacc suit or the like, so slow through portals")] = False
    penalty: Annotated[int, Field("AP that its wounds take off each round", "lasting", low=0)] = 0
    ap: Annotated[int, Field("action points left in this round", "moment", low=0)] = 0
    debt: Annotated[int, Field("AP that come off the next round", "moment", low=0)] = 0
    facing: Annotated[
        Facing | None,
        Field("the way that it faces on a map", "moment", read=_read_facing, copied=True),
    ] = None
    posture: Annotated[Posture, Field("how it stands", "moment")] = "standing"
    stealth: Annotated[Stealth | None, Field("it is harder to hit", "moment")] = None
    knockdown: Annotated[int, Field("rounds without AP, with this one", "moment", low=0)] = 0
    blooded: Annotated[bool, Field("it has had this fight's first wound", "moment")] = False
    round_damage: Annotated[int, Field("damage taken in this round", "moment", low=0)] = 0
    tried_waking: Annotated[bool, Field("it has tried to wake in this round", "moment")] = False
    round_ap: int = 0  # what it began the round with, which fixes the order
    rolled_initiative: bool = False  # so it is no part of the character
    tier: int = 0  # of the wounds that `penalty` was rolled for
    lesser_penalty: Annotated[
        int,
        Field("what that goes back to, if it is healed to wounded", "lasting", low=0, rare=True),
    ] = 0
    mode: str = ""  # of its last attack
    last_act: str = ""  # of those that were picked from the list

    @property
    def book(self) -> Numbers:
        return BOOK.amended(self.amendments)


class Grenade(Record, kw_only=True):
    thrower: str  # an id
    label: str  # such as Ana's grenade; the thrower may be removed before it goes off
    catches: list[str] = []  # ids, if they were named at the throw
    at: str = ""  # its square, on a map
    seen_by: list[str] = []  # the sides that saw it thrown there
    weapon: Weapon | None = None  # if it was one that the thrower carried
    holder: str = ""  # one who has picked it up, and not yet thrown it


class SnapshotOptions(TravellerOptions, kw_only=True):
    initiative: When = "once"
    group_initiative: Together = "no"
    order: Annotated[
        Literal["lowest-first", "highest-first"], Field("whether fewest or most AP act first")
    ] = "lowest-first"
    grenade: Annotated[str, Field("a grenade's damage dice", read=read_damage)] = "3D"


class SnapshotFight(TravellerFight[Trooper], kw_only=True):
    options: SnapshotOptions = msgspec.field(default_factory=SnapshotOptions)
    interrupted: list[str] = []  # pre-empted turns; the last is resumed first
    grenades: list[Grenade] = []

    @property
    def book(self) -> Numbers:
        return BOOK.amended(self.amendments)

    @property
    def takes_squares(self) -> bool:
        """Even with no map, as on a plan that lies on the table."""
        return True


def book_at(table: Table) -> Numbers:
    return BOOK.amended(table.fight.amendments)
