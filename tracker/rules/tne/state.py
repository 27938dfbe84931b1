"""A firefight: its characters, the ranges between them, and the bullets still in the air."""

from typing import Annotated

import msgspec

from tracker.engine.fields import Field
from tracker.engine.state import Options, Record
from tracker.rules.shared.mapped.state import MappedFight
from tracker.rules.tne.character import Character
from tracker.rules.tne.tables import BOOK, Tables
from tracker.rules.tne.weapons import Bullet


class HouseRules(Options, kw_only=True):
    auto_kill: Annotated[
        bool, Field("a head or chest hit kills on a d20 at or under its damage")
    ] = True


class Volley(Record):
    """Some d20s, what each needs, and what it does if it hits."""

    dice: int
    target: int
    misses_from: int
    band: str
    bullet: Bullet


class Zone(Record, kw_only=True):
    """A danger zone. It holds all that it needs, so that it outlasts whoever fired."""

    name: str
    width: int
    volley: Volley
    suppressive: bool
    spares: list[str]  # the ids of the shooter and the target
    side: str
    seen_by: list[str]
    squares: list[str] = []  # those that it covers, on a map


class Firefight(MappedFight[Character], kw_only=True):
    options: HouseRules = msgspec.field(default_factory=HouseRules)
    range: Annotated[int | None, Field("metres between the sides at the start", low=0)] = None
    ranges: dict[str, int] = {}  # for the pairs that differ from `range`: see ranges.py
    zones: list[Zone] = []

    @property
    def book(self) -> Tables:
        return BOOK.amended(self.amendments)
