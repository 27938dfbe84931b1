"""What every game's `veteran` weighs alike: when it is beaten, and where a blast should fall."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import TypeVar

from tracker.engine import limits
from tracker.engine.bookkeeping import kit
from tracker.engine.order import Order, make_order
from tracker.engine.state import BaseWeapon, Fight, Unit

U = TypeVar("U", bound=Unit)
W = TypeVar("W", bound=BaseWeapon)
MOST_CENTRES = 8  # of a blast, that are weighed


def friends(fight: Fight[U], unit: U, standing: Callable[[U], bool]) -> list[U]:
    """With itself, as listed. In a crowd it counts no more of them than of its foes."""
    few = getattr(fight, "map", "") and len(fight.units) <= limits.CROWD
    side, most = unit.side, None if few else limits.WEIGHED
    own = (each for each in fight.units.values() if each.side == side and standing(each))
    found = list(islice(own, most))
    return found if any(each is unit for each in found) else [*found[1:], unit]


def beaten(foes: int, friends: Callable[[], int], *, badly_hurt: bool) -> bool:
    """It counts the foes that it sees standing, and itself among its friends."""
    return badly_hurt and foes >= 2 and foes >= 2 * friends()


def at_hand(unit: Unit, weapons: Sequence[W]) -> list[W]:
    """Those that it could attack with, after drawing one. None, if it had better reload."""
    held = kit.in_hand(weapons)
    if held and held.rounds == 0 and held.spares_left != 0 and held.magazine != 1:
        return []
    return [each for each in weapons if unit.can_use(each) and not each.dropped]


def drawing(unit: Unit, weapon: BaseWeapon) -> Order | None:
    """Unless that one is in its hand already."""
    if not kit.listed_weapons(unit) or weapon is kit.in_hand(unit.carried):
        return None
    return make_order("draw", unit, weapon=weapon.name)


def topping_up(unit: Unit) -> Order | None:
    """For a lull: a reload, if the magazine is half gone."""
    weapon = kit.in_hand(unit.carried)
    if not (weapon and weapon.magazine) or kit.bar_to_reloading(unit, weapon):
        return None
    return make_order("reload", unit) if 2 * (weapon.rounds or 0) <= weapon.magazine else None


def best_centre(
    foes: Sequence[U], friends: Sequence[U], catches: Callable[[U, U], bool]
) -> tuple[int, U | None]:
    """The foe on whom a blast would catch the most of them and no friend, and how many."""
    safe = (e for e in foes[:MOST_CENTRES] if not any(catches(e, friend) for friend in friends))
    caught = ((sum(catches(centre, each) for each in foes), centre) for centre in safe)
    return max(caught, key=lambda pair: pair[0], default=(0, None))
