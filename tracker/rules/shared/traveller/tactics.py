"""Whom the tactics attack, and from where. They never go by an enemy's numbers."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter

from tracker.engine.dice import read_dice
from tracker.rules.shared import veterans
from tracker.rules.shared.mapped.state import steps
from tracker.rules.shared.traveller.character import C, Character, TravellerFight
from tracker.rules.shared.traveller.throws import NATURALS, ways
from tracker.rules.shared.traveller.weapons import BANDS, Band, Weapon

_POOR = -2  # a range DM that is worth moving to be rid of

Pick = Callable[[Character, Sequence[C]], C]


def foes(fight: TravellerFight[C], unit: C) -> list[C]:
    """The conscious enemies that this unit can see."""
    return fight.in_its_sights(unit)


def nearest(fight: TravellerFight[C], unit: Character, seen: Sequence[C]) -> list[C]:
    """Those in the nearest band. One at no known range is taken to be at hand."""
    if len(seen) < 2:
        return list(seen)
    bands = [BANDS.index(fight.band(unit, foe) or BANDS[0]) for foe in seen]
    least = min(bands, default=0)
    return [foe for foe, band in zip(seen, bands, strict=True) if band == least]


def weakest(unit: Character, seen: Sequence[C]) -> C:
    """A wounded enemy, to finish it: the same as last time, if that will do."""
    return max(seen, key=lambda foe: (foe.hurt, foe.id == unit.target))


def threat(unit: Character, seen: Sequence[C]) -> C:
    """An enemy that is attacking this unit, or else an armed one."""
    return max(seen, key=lambda foe: (foe.target == unit.id, bool(foe.carried)))


def closer(weapon: Weapon, band: Band | None) -> Band | None:
    """The next band in, if the weapon is poor or useless at this one and better further in."""
    if band is None or (weapon.reaches(band) and (weapon.range_dm.get(band) or 0) > _POOR):
        return None
    nearer = BANDS[: BANDS.index(band)]
    dms = [weapon.range_dm.get(each) or 0 for each in nearer if weapon.reaches(each)]
    if not dms:
        return None
    poor = not weapon.reaches(band) or (weapon.range_dm.get(band) or 0) <= _POOR < max(dms)
    return nearer[-1] if poor else None


def wanted_squares(fight: TravellerFight[C], unit: C, foe: C) -> int:
    """On a map: how near it should come before it attacks. 0 if it is near enough."""
    if unit.usable.melee:
        return 0 if fight.beside(unit, foe) else 1
    band = closer(unit.usable, fight.band(unit, foe))
    squares = fight.squares_in(fight.book.bands[band]) if band else 0
    return squares if squares < steps(unit.at, foe.at) else 0


def can_attack(fight: TravellerFight[C], unit: C, foe: C) -> bool:
    """From where it stands on the map."""
    if unit.usable.melee:
        return fight.beside(unit, foe)
    return unit.usable.reaches(fight.band_at(unit.at, foe.at))


def beaten(fight: TravellerFight[C], unit: C, seen: Sequence[C]) -> bool:
    """It is badly hurt once it has lost half of all its points."""
    hurt = unit.conscious and 2 * sum(unit.body) <= sum(unit.full)
    friends = veterans.friends(fight, unit, attrgetter("conscious")) if hurt else ()
    return veterans.beaten(len(seen), friends.__len__, badly_hurt=hurt)


def prospect(unit: Character, weapon: Weapon, band: Band | None, dm: int = 0) -> float:
    """The damage to expect of one throw, against the usual armour."""
    if band and not weapon.reaches(band):
        return 0
    armours = [0, *weapon.armour_dm.values()]
    dm += unit.skill_with(weapon)[0] + sorted(armours)[len(armours) // 2]
    dm += (weapon.range_dm.get(band) or 0) if band else 0
    if (least := weapon.required) and unit.stat(least.stat) < least.value:
        dm += least.dm
    if (edge := weapon.advantageous) and unit.stat(edge.stat) >= edge.value:
        dm += edge.dm
    dice, needed = read_dice(weapon.damage), unit.book.success - dm
    return (dice.number * (dice.sides + 1) / 2 + dice.plus) * _chance(needed)


@cache
def _chance(needed: int) -> float:
    return ways(lambda natural: natural >= needed) / len(NATURALS)
