"""The simple tactics, which differ only in whom they attack."""

from tracker.engine.bookkeeping import kit
from tracker.engine.order import Order, make_order
from tracker.rules.shared.mapped.hunting import hunt
from tracker.rules.shared.mapped.moving import Walk, plain_walk
from tracker.rules.shared.search import worth_searching
from tracker.rules.shared.traveller.ranges import within_reach
from tracker.rules.shared.traveller.tactics import (
    Pick,
    can_attack,
    closer,
    foes,
    nearest,
    threat,
    wanted_squares,
    weakest,
)
from tracker.rules.ugm.state import Traveller, UgmFight


def aggressive(fight: UgmFight, unit: Traveller) -> Order:
    """Finish off the wounded."""
    return take_turn(fight, unit, weakest)


def cautious(fight: UgmFight, unit: Traveller) -> Order:
    """Answer whoever attacks it."""
    return take_turn(fight, unit, threat)


def take_turn(fight: UgmFight, unit: Traveller, pick: Pick[Traveller]) -> Order:
    """An attack may be made one band in from where the unit was. Any farther takes the turn."""
    if not (seen := foes(fight, unit)):
        if worth_searching(fight, unit):
            return make_order("recon", unit)
        return (hunt(_walk(fight, unit)) if fight.map else None) or make_order("next")
    if order := kit.rearm(unit):
        return order
    foe, weapon = pick(unit, nearest(fight, unit, seen)), unit.usable
    if fight.map:
        return _on_the_map(fight, unit, foe, seen)
    band = fight.band(unit, foe)
    step = closer(weapon, band)
    if step and not weapon.reaches(step):
        return make_order("move", unit, direction="toward", unit=foe)
    at = step or within_reach(weapon, band) or ""
    return make_order("attack", unit, target=foe, range_=at, with_=weapon.name * (weapon.fists))


def _walk(fight: UgmFight, unit: Traveller) -> Walk:
    return plain_walk(fight, unit, fight.book.move)


def _on_the_map(fight: UgmFight, unit: Traveller, foe: Traveller, seen: list[Traveller]) -> Order:
    weapon = unit.usable
    foe = next((each for each in (foe, *seen) if weapon.melee and fight.beside(unit, each)), foe)
    if (squares := wanted_squares(fight, unit, foe)) and (
        order := hunt(_walk(fight, unit), seen, squares)
    ):
        return order
    if not can_attack(fight, unit, foe):
        return make_order("next")
    return make_order("attack", unit, target=foe, with_=weapon.name * (weapon.fists))
