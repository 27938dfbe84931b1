"""The simple tactics, and the searching and closing that all share."""

from collections.abc import Callable
from operator import attrgetter

from tracker.engine.bookkeeping import kit
from tracker.engine.order import Order, make_order
from tracker.rules.shared.mapped.hunting import hunt
from tracker.rules.shared.mapped.moving import Walk, plain_walk
from tracker.rules.shared.mapped.state import steps
from tracker.rules.shared.search import worth_searching
from tracker.rules.tne.character import Character
from tracker.rules.tne.combat.shot import Intent, Shooter
from tracker.rules.tne.ranges import between, gap, nearest_in_view
from tracker.rules.tne.recovery import may_wake
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tactics.prospects import prospects
from tracker.rules.tne.weapons import Weapon

_UNCONSCIOUS = attrgetter("unconscious")
_ASSUMED_RANGE = 50  # when nobody has said
_WORTH_FIRING = 0.25  # expected hits; for less, a unit closes the range

Shooting = Callable[[Character, Weapon, Character, Intent], tuple[float, Order]]


def aggressive(fight: Firefight, unit: Character) -> Order:
    """Fire whatever brings the most hits now."""
    return _engage(fight, unit, _open_up)


def cautious(fight: Firefight, unit: Character) -> Order:
    """Lie prone, aim, and fire single shots."""
    return _engage(fight, unit, _take_aim)


def rouse(fight: Firefight, unit: Character) -> Order | None:
    for each in filter(_UNCONSCIOUS, fight.units.values()):
        if each.side == unit.side and may_wake(fight, each) and each.initiative_now:
            return make_order("wake", each)
    return None


def _engage(fight: Firefight, unit: Character, shooting: Shooting) -> Order:
    if waking := rouse(fight, unit):
        return waking
    foe = nearest_in_view(fight, unit)
    if foe is None:
        if fight.map and not worth_searching(fight, unit) and (order := hunt(_walk(fight, unit))):
            return order
        bleeding = next((ally for ally in fight.allies(unit) if ally.bleeding), None)
        return make_order("stabilise", bleeding) if bleeding else make_order("recon", unit)
    metres = between(fight, unit, foe)
    if metres is None:
        return make_order("range", unit, units=foe, metres=_ASSUMED_RANGE)
    if rearming := kit.rearm(unit):
        return rearming
    if (gun := unit.gun) and unit.can_use(gun):
        at = Intent(metres, obscured=foe.obscured, moving=foe.moving)
        hits, order = shooting(unit, gun, foe, at)
        if hits >= _WORTH_FIRING or (hits and metres <= gun.range):
            return order
    if fight.map and not fight.beside(unit, foe):
        nearer = steps(unit.at, foe.at) // 2 if unit.gun else 1
        return hunt(_walk(fight, unit), [foe], nearer) or make_order("next", unit)
    if fight.map or metres <= fight.book.reach:
        return make_order("strike", unit, target=foe)
    step = min(fight.book.run, metres - fight.book.reach)
    return make_order("move", unit, metres=step if gap(fight, unit, foe) == metres else -step)


def _walk(fight: Firefight, unit: Character) -> Walk:
    return plain_walk(fight, unit, fight.book.run)


def _open_up(unit: Character, weapon: Weapon, foe: Character, at: Intent) -> tuple[float, Order]:
    best = max(prospects(Shooter.of(unit, weapon), at), key=attrgetter("hits"))
    return best.hits, make_order("fire", unit, target=foe, **best.pulls)


def _take_aim(unit: Character, weapon: Weapon, foe: Character, at: Intent) -> tuple[float, Order]:
    hits = prospects(Shooter.of(unit, weapon)._replace(aiming=True, prone=True), at)[0].hits
    if unit.aiming:
        return hits, make_order("fire", unit, target=foe, prone=True)
    return hits, make_order("aim", unit)
