"""The simple tactics: one action at a time, until the unit's AP buy nothing more."""

from collections.abc import Sequence
from math import floor, inf

from tracker.engine.bookkeeping import kit
from tracker.engine.meanings import Place
from tracker.engine.order import Order, make_order
from tracker.rules.shared.mapped.hunting import hunt
from tracker.rules.shared.mapped.state import place_of, steps
from tracker.rules.shared.search import worth_searching
from tracker.rules.shared.traveller.ranges import within_reach
from tracker.rules.shared.traveller.tactics import (
    can_attack,
    closer,
    foes,
    nearest,
    threat,
    wanted_squares,
    weakest,
)
from tracker.rules.shared.traveller.weapons import BANDS, Band
from tracker.rules.snapshot.facing import price_to_face
from tracker.rules.snapshot.modes import affordable, suited
from tracker.rules.snapshot.occupancy import occupants
from tracker.rules.snapshot.state import SnapshotFight, Trooper
from tracker.rules.snapshot.waking import can_wake
from tracker.rules.snapshot.walking import walk_for
from tracker.space import cells
from tracker.space.squares.plan import Door

_BURSTS_FIRST = ("aimed-burst", "aimed", "snap-burst", "snap")


def aggressive(fight: SnapshotFight, unit: Trooper) -> Order:
    """Spend everything on finishing off the wounded."""
    if order := rouse(fight, unit):
        return order
    if not (seen := closest(fight, unit, foes(fight, unit))):
        return search(fight, unit)
    return engage(fight, unit, weakest(unit, seen), unit.ap) or done()


def cautious(fight: SnapshotFight, unit: Trooper) -> Order:
    """Answer whoever attacks it, and keep enough AP to end the turn evading."""
    if order := rouse(fight, unit):
        return order
    if not (seen := closest(fight, unit, foes(fight, unit))):
        return search(fight, unit)
    if unit.stealth:
        return done()
    foe, dodge = threat(unit, seen), fight.book.move["forward"].ap * fight.book.stealth
    # A unit with few AP would never attack at all if it kept some back.
    spare = (
        unit.ap - dodge if unit.ap < unit.round_ap else max(unit.ap - dodge, fight.book.least_ap)
    )
    if order := engage(fight, unit, foe, min(spare, unit.ap)):
        return order
    if unit.ap >= dodge:
        return make_order("move", unit, mode="forward", distance="1", evade=True)
    return done()


def done() -> Order:
    return make_order("next")


def search(fight: SnapshotFight, unit: Trooper) -> Order:
    if worth_searching(fight, unit):
        return make_order("recon", unit) if unit.ap >= sum(fight.book.cost["recon"]) else done()
    return (_hunt(fight, unit, unit.ap) if fight.map else None) or done()


def rouse(fight: SnapshotFight, unit: Trooper) -> Order | None:
    """Trying to wake is free, and the unconscious have no turn in which to try."""
    side = unit.side
    for each in fight.units.values():
        if (
            each.side == side
            and not (each.str_ and each.dex and each.end)
            and can_wake(fight, each)
        ):
            return make_order("wake", each)
    return None


def closest(fight: SnapshotFight, unit: Trooper, seen: list[Trooper]) -> Sequence[Trooper]:
    placed = [foe for foe in seen if foe.at] if unit.at else []
    if not placed:
        return nearest(fight, unit, seen)
    least = min(steps(unit.at, foe.at) for foe in placed)
    return [foe for foe in placed if steps(unit.at, foe.at) == least]


def engage(fight: SnapshotFight, unit: Trooper, foe: Trooper, ap: int) -> Order | None:
    """Close the range if the weapon needs it, or else the best attack that `ap` pays for."""
    if order := kit.rearm(unit):
        dearest = max(
            sum(fight.book.actions[name].ap) for name in ("reload", "draw-sword", "draw-rifle")
        )
        return order if dearest <= ap else None
    weapon, band = unit.usable, fight.band(unit, foe)
    wanted: Band | None = "close" if weapon.melee and unit.at and foe.at else closer(weapon, band)
    if fight.map:
        squares = wanted_squares(fight, unit, foe)
        order = _hunt(fight, unit, ap, foes(fight, unit), squares) if squares else None
        if order or not can_attack(fight, unit, foe):
            return order
        band, ap = None, ap - price_to_face(fight, unit, foe.at)
    elif band and wanted and band != wanted:
        return approach(fight, unit, foe, wanted, ap)
    for mode in _BURSTS_FIRST if weapon.automatic else suited(weapon)[:2]:
        if affordable(unit, mode, weapon, ap):
            at = within_reach(weapon, band)
            return make_order("attack", unit, target=foe, mode=mode, range_=at or "")
    return None


def _stand(unit: Trooper, ap: int) -> Order | None:
    able = ap >= sum(unit.book.actions["stand"].ap)
    return make_order("act", unit, name="stand") if able else None


def _hunt(
    fight: SnapshotFight,
    unit: Trooper,
    ap: int,
    quarry: Sequence[Trooper] = (),
    squares: int = cells.LARGEST,
) -> Order | None:
    def can_open(door: Door) -> bool:
        return sum(fight.book.actions[f"open-{door.kind}"].ap) <= ap

    if unit.posture == "prone":
        return _stand(unit, ap)
    return hunt(walk_for(fight, unit, ap), quarry, squares, can_open)


def approach(
    fight: SnapshotFight, unit: Trooper, foe: Trooper, band: Band, ap: int
) -> Order | None:
    """The next step toward that band, if `ap` pays for one."""
    if unit.posture == "prone":
        return _stand(unit, ap)
    if unit.at and foe.at:
        return _by_squares(fight, unit, foe, band, ap)
    return _by_a_band(unit, foe, band, ap)


def _pace(unit: Trooper, metres: float) -> str:
    return "run" if metres > unit.book.move["run"].metres else "forward"


def _by_a_band(unit: Trooper, foe: Trooper, band: Band, ap: int) -> Order | None:
    """Without squares, leaving a band takes its whole width, or else a whole turn."""
    edges = unit.book.bands
    width = edges.get(BANDS[BANDS.index(band) + 1], inf) - edges[band]
    metres = min(width, unit.book.move[_pace(unit, width)].reach(unit, ap))
    if not metres or (metres < width and unit.ap < unit.round_ap):
        return None
    return make_order("move", unit, mode=_pace(unit, width), distance=f"{metres:g}", toward=foe)


def _by_squares(
    fight: SnapshotFight, unit: Trooper, foe: Trooper, band: Band, ap: int
) -> Order | None:
    """By a free square on or beside the straight line to the foe."""
    gap, taken = steps(unit.at, foe.at), occupants(fight, unit)
    short = gap - floor(fight.book.bands[band] / fight.scale)
    mode = _pace(unit, short * fight.scale)
    reach = floor(fight.book.move[mode].reach(unit, ap) / fight.scale)
    (x, y), (far_x, far_y) = place_of(unit.at), place_of(foe.at)
    along = min(reach, short)
    if not along:
        return None
    x, y = x + round((far_x - x) * along / gap), y + round((far_y - y) * along / gap)
    around = [(x + dx, y + dy) for dx in (0, -1, 1) for dy in (0, -1, 1)]
    names = [_name(each, unit.at) for each in around if each not in taken]
    nearer = [name for name in names if steps(unit.at, name) <= reach and steps(name, foe.at) < gap]
    if not nearer:
        return None
    best = min(
        nearer, key=lambda name: (max(steps(name, foe.at), gap - short), steps(unit.at, name))
    )
    return make_order("move", unit, mode=mode, to=best)


def _name(at: Place, like: str) -> str:
    """In the same notation as another square's name, where that can spell it."""
    lettered = "," not in like and 0 <= at[0] < 26 * 27 and at[1] >= -1
    return cells.place_name(at) if lettered else f"{at[0] + 1},{at[1] + 1}"
