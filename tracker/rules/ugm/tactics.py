"""How `auto` plays a unit's turn."""

from tracker.engine import kit
from tracker.engine.order import Order, make_order
from tracker.rules.shared.search import worth_searching
from tracker.rules.shared.traveller.ranges import within_reach
from tracker.rules.shared.traveller.tactics import Pick, closer, foes, nearest, threat, weakest
from tracker.rules.shared.traveller.weapons import UNARMED
from tracker.rules.ugm.state import Traveller, UgmFight


def aggressive(fight: UgmFight, unit: Traveller) -> Order:
    """Finish off the wounded."""
    return _turn(fight, unit, weakest)


def cautious(fight: UgmFight, unit: Traveller) -> Order:
    """Answer whoever attacks it."""
    return _turn(fight, unit, threat)


def _turn(fight: UgmFight, unit: Traveller, pick: Pick[Traveller]) -> Order:
    """An attack may be made one band in from where the unit was. Any farther takes the turn."""
    if not (seen := foes(fight, unit)):
        return make_order("recon", unit) if worth_searching(fight, unit) else make_order("next")
    if order := kit.rearm(unit):
        return order
    foe, weapon = pick(unit, nearest(unit, seen)), unit.usable
    band = unit.band_to(foe)
    step = closer(weapon, band)
    if step and not weapon.reaches(step):
        return make_order("move", unit, direction="toward", unit=foe)
    at = step or within_reach(weapon, band) or ""
    return make_order(
        "attack", unit, target=foe, range_=at, with_=weapon.name * (weapon is UNARMED)
    )
