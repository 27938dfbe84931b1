"""The veteran. Of an enemy it knows only the range, and whether it is hurt."""

from tracker.engine.order import Order, make_order
from tracker.rules.shared import veterans
from tracker.rules.shared.mapped.blasts import best_square
from tracker.rules.shared.traveller.tactics import beaten, foes, prospect
from tracker.rules.shared.traveller.weapons import BANDS, Band, Weapon
from tracker.rules.ugm.state import Traveller, UgmFight
from tracker.rules.ugm.tactics.simple import aggressive

_TO_FINISH = 1.5  # what damage to the hurt is worth, against damage to the unhurt
_HOPELESS = 0.5  # points to expect; for fewer, it would rather close the range


def veteran(fight: UgmFight, unit: Traveller) -> Order:
    """Takes the weapon, target and range that promise the most damage, and flees when beaten."""
    if not (seen := foes(fight, unit)):
        return veterans.topping_up(unit) or aggressive(fight, unit)
    if beaten(fight, unit, seen):
        return make_order("flee", units=unit)
    attacks = [
        each
        for weapon in veterans.at_hand(unit, unit.carried)
        for each in _attacks(fight, unit, weapon, seen)
    ]
    worth, weapon, foe, band = max(attacks, key=lambda each: each[0], default=(0, None, unit, None))
    if weapon is None or worth < _HOPELESS:
        return aggressive(fight, unit)
    where: dict[str, object] = {"target": foe, "range_": "" if fight.map else band or ""}
    if fight.map and weapon.blast is not None:
        where = {"at": foe.at}
    return veterans.drawing(unit, weapon) or make_order("attack", unit, **where)


def _attacks(
    fight: UgmFight, unit: Traveller, weapon: Weapon, seen: list[Traveller]
) -> list[tuple[float, Weapon, Traveller, Band | None]]:
    caught = 1
    if fight.map and weapon.blast is not None:
        caught, centre = best_square(fight, unit, seen, weapon.blast)
        seen = [centre] if centre else []
    return [
        (caught * prospect(unit, weapon, band) * (_TO_FINISH if foe.hurt else 1), weapon, foe, band)
        for foe in seen
        for band in _bands(fight, unit, weapon, foe)
    ]


def _bands(fight: UgmFight, unit: Traveller, weapon: Weapon, foe: Traveller) -> list[Band | None]:
    """With no map, an attack may be made one band in from where the unit was."""
    band = fight.band(unit, foe)
    if fight.map and weapon.melee:
        return [BANDS[0]] if fight.beside(unit, foe) else []
    return [band] if fight.map or band is None else [band, *BANDS[: BANDS.index(band)][-1:]]
