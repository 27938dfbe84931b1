"""How the tactics close on an enemy."""

from math import floor, inf

from tracker.engine.order import Order, make_order
from tracker.rules.shared.traveller.weapons import BANDS, Band
from tracker.rules.snapshot.charts import costs
from tracker.rules.snapshot.numbers import numbers
from tracker.rules.snapshot.occupancy import occupants
from tracker.rules.snapshot.squares import square, square_name, steps
from tracker.rules.snapshot.state import SnapshotFight, Trooper


def approach(
    fight: SnapshotFight, unit: Trooper, foe: Trooper, band: Band, ap: int
) -> Order | None:
    """The next step toward that band, if `ap` pays for one."""
    if unit.posture == "prone":
        able = ap >= sum(costs().actions["stand"].ap)
        return make_order("act", unit, name="stand") if able else None
    if unit.at and foe.at:
        return _by_squares(fight, unit, foe, band, ap)
    return _by_a_band(unit, foe, band, ap)


def _pace(metres: float) -> str:
    return "run" if metres > costs().moves["run"].metres else "forward"


def _by_a_band(unit: Trooper, foe: Trooper, band: Band, ap: int) -> Order | None:
    """Without squares, leaving a band takes its whole width, or else a whole turn."""
    edges = numbers().bands
    width = edges.get(BANDS[BANDS.index(band) + 1], inf) - edges[band]
    metres = min(width, costs().moves[_pace(width)].reach(unit, ap))
    if not metres or (metres < width and unit.ap < unit.round_ap):
        return None
    return make_order("move", unit, mode=_pace(width), distance=f"{metres:g}", toward=foe)


def _by_squares(
    fight: SnapshotFight, unit: Trooper, foe: Trooper, band: Band, ap: int
) -> Order | None:
    """By a free square on or beside the straight line to the foe."""
    gap, taken = steps(unit.at, foe.at), occupants(fight, unit)
    short = gap - floor(numbers().bands[band] / numbers().square_metres)
    mode = _pace(short * numbers().square_metres)
    reach = floor(costs().moves[mode].reach(unit, ap) / numbers().square_metres)
    (x, y), (far_x, far_y) = square(unit.at), square(foe.at)
    along = min(reach, short)
    if not along:
        return None
    x, y = x + round((far_x - x) * along / gap), y + round((far_y - y) * along / gap)
    around = [(x + dx, y + dy) for dx in (0, -1, 1) for dy in (0, -1, 1)]
    names = [square_name(each, unit.at) for each in around if each not in taken]
    nearer = [name for name in names if steps(unit.at, name) <= reach and steps(name, foe.at) < gap]
    if not nearer:
        return None
    best = min(
        nearer, key=lambda name: (max(steps(name, foe.at), gap - short), steps(unit.at, name))
    )
    return make_order("move", unit, mode=mode, to=best)
