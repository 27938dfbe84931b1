"""The range band between two units, which attacks, moves and the GM all keep up to date."""

from typing import Annotated

from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.table import Table
from tracker.rules.shared.ranging import pairs_of, tell_range
from tracker.rules.shared.traveller.character import AnyTravellerFight, Character
from tracker.rules.shared.traveller.weapons import BANDS, Band, Weapon


def remember(one: Character, other: Character, band: Band) -> None:
    if one is not other:  # as in its own blast
        one.bands[other.id] = other.bands[one.id] = band


def start_again(fight: AnyTravellerFight, unit: Character) -> None:
    """A corrected `range` holds against every enemy, whatever was known before."""
    for foe in fight.enemies(unit):
        if unit.range_:
            remember(unit, foe, unit.range_)
        else:
            unit.bands.pop(foe.id, None)
            foe.bands.pop(unit.id, None)


def _put_at(fight: AnyTravellerFight, one: Character, other: Character, band: Band) -> None:
    remember(one, other, band)
    if (actual := fight.band(one, other)) != band:
        raise Malformed(f"By their squares, {one.name} and {other.name} are at {actual} range.")


def shift(fight: AnyTravellerFight, unit: Character, other: Character, bands: int) -> Band:
    """Move so many bands farther from the other, and give the new range."""
    pair = f"{unit.name} and {other.name}"
    if unit is other:
        raise Malformed("A range is between two different units.")
    if (band := fight.band(unit, other)) is None:
        raise Malformed(f"No range is set between {pair}. Give one with the range command.")
    index = BANDS.index(band) + bands
    if index not in range(len(BANDS)):
        raise Malformed(f"{pair} are at {band} range already.")
    _put_at(fight, unit, other, BANDS[index])
    return BANDS[index]


def within_reach(weapon: Weapon, band: Band | None) -> Band | None:
    """The band nearest to this one at which the weapon can be used."""
    if band is None or weapon.reaches(band):
        return band
    usable = filter(weapon.reaches, BANDS)
    return min(usable, key=lambda each: abs(BANDS.index(each) - BANDS.index(band)), default=None)


@command("range", key="f", available=lambda fight, unit: not fight.map)
def range_(
    fight: AnyTravellerFight,
    table: Table,
    units: Annotated[list[Character], Arg("The range from whom?")],
    others: Annotated[list[Character], Arg("To whom?")],
    band: Annotated[Band, Arg("At what range?", metavar="BAND")],
) -> None:
    """Say how far apart two units, comma lists or sides are. It takes no action."""
    for one, other in pairs_of(units, others):
        _put_at(fight, one, other, band)
    tell_range(units, others, band, table)
