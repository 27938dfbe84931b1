"""The veteran. Of an enemy it knows only the range, its bearing, and its place in the order."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import chain
from operator import attrgetter

from tracker.engine.bookkeeping import kit
from tracker.engine.order import Order, make_order
from tracker.engine.table import Table
from tracker.rules.shared import veterans
from tracker.rules.shared.mapped.blasts import best_square
from tracker.rules.shared.traveller.ranges import within_reach
from tracker.rules.shared.traveller.tactics import (
    beaten,
    can_attack,
    closer,
    foes,
    prospect,
    wanted_squares,
)
from tracker.rules.shared.traveller.weapons import Band, Weapon
from tracker.rules.snapshot.drawing import draw_costs
from tracker.rules.snapshot.facing import price_to_face
from tracker.rules.snapshot.modes import affordable, mode_cost, suited
from tracker.rules.snapshot.preemption import may_preempt, preempt
from tracker.rules.snapshot.state import SnapshotFight, Trooper
from tracker.rules.snapshot.tactics import simple

_WORTH_A_CHANGE = 1.3  # how much better a weapon must be than the one in hand
_TACTIC = attrgetter("tactic")
_FORESIGHT = 100  # the most AP that it plans for
_THROWING_RANGES = (None, "short", "medium")


def veteran(fight: SnapshotFight, unit: Trooper) -> Order:
    """Pre-empts, buys the most damage with its AP, throws grenades, and ends its turn evading."""
    if order := simple.rouse(fight, unit):
        return order
    if unit.stealth:
        return simple.done()
    if not (seen := foes(fight, unit)):
        reloading = unit.ap >= sum(fight.book.actions["reload"].ap) and veterans.topping_up(unit)
        return reloading or simple.search(fight, unit)
    if beaten(fight, unit, seen):
        return make_order("flee", units=unit)
    dodge = fight.book.move["forward"].cost(unit, Fraction(1)) * fight.book.stealth
    threatened = any(not foe.knockdown for foe in seen)
    spare = unit.ap - dodge * threatened
    order = _fight(fight, unit, seen, spare)
    if order is None and unit.ap == unit.round_ap:  # with so few AP, it would never attack
        order = _fight(fight, unit, seen, unit.ap)
    if order is None and unit.ap >= dodge:
        order = make_order("move", unit, mode="forward", distance="1", evade=True)
    return order or simple.done()


def seize_the_turn(fight: SnapshotFight, table: Table) -> None:
    """A veteran that `auto` is playing never lets a foe in its sights go first."""
    foe = fight.units.get(fight.active or "")
    if foe is None or foe.hidden or table.autopilot.keys() <= {foe.side}:
        return
    if "veteran" not in chain(table.autopilot.values(), map(_TACTIC, fight.units.values())):
        return
    for unit in fight.units.values():
        ready = unit.side != foe.side and table.tactic(unit) == "veteran"
        if (
            ready
            and may_preempt(fight, unit)
            and fight.in_line(unit, foe)
            and not unit.usable.melee
        ):
            preempt.handler(fight, table, unit)
            return


def _fight(fight: SnapshotFight, unit: Trooper, seen: list[Trooper], ap: int) -> Order | None:
    near = simple.closest(fight, unit, seen) if unit.usable.melee else seen
    foe = max(near, key=partial(_priority, fight, unit))
    if order := _grenade(fight, unit, foe, seen, ap) or _better_weapon(fight, unit, foe, ap):
        return order
    weapon, band = unit.usable, fight.band(unit, foe)
    if kit.rearm(unit) or _must_close(fight, unit, foe):
        order = simple.engage(fight, unit, foe, ap)
        if order is None or order.verb != "attack":
            return order
    ap -= price_to_face(fight, unit, foe.at)
    band = "close" if fight.map and weapon.melee else within_reach(weapon, band)
    mode = _best_modes(unit, weapon, band, fight.book.stealth_dm * bool(foe.stealth), ap)[1]
    if not mode:
        return None
    return make_order("attack", unit, target=foe, mode=mode, range_="" if fight.map else band or "")


def _priority(fight: SnapshotFight, unit: Trooper, foe: Trooper) -> float:
    """One who has yet to act may lose its AP. One who is knocked down can wait."""
    dm = fight.book.stealth_dm * bool(foe.stealth)
    worth = prospect(unit, unit.usable, fight.band(unit, foe), dm) + 0.1
    worth *= 0.3 if foe.knockdown else 1 if foe.id in fight.taken else 1.3
    return worth * (1.3 if foe.hurt else 1)


def _must_close(fight: SnapshotFight, unit: Trooper, foe: Trooper) -> bool:
    if fight.map:
        return bool(wanted_squares(fight, unit, foe)) or not can_attack(fight, unit, foe)
    return bool(closer(unit.usable, fight.band(unit, foe)) or (unit.usable.melee and unit.at))


def _best_modes(
    unit: Trooper, weapon: Weapon, band: Band | None, dm: int, ap: int
) -> tuple[float, str]:
    """The most damage that these AP can buy, and the mode to begin with."""
    book = unit.book
    modes: Sequence[str] = suited(weapon)[: 4 if weapon.automatic else 2]
    offers = [
        (max(1, mode_cost(unit, mode, weapon)), style.shots * damage, mode)
        for mode in modes
        if affordable(unit, mode, weapon, ap)
        for style in [book.attacks[mode]]
        for damage in [prospect(unit, weapon, band, dm + book.snap_dm * style.snap)]
    ]

    @cache
    def best(left: int) -> tuple[float, str]:
        paid = ((gain + best(left - cost)[0], mode) for cost, gain, mode in offers if cost <= left)
        return max(paid, default=(0, ""))

    return best(min(ap, _FORESIGHT))


def _better_weapon(fight: SnapshotFight, unit: Trooper, foe: Trooper, ap: int) -> Order | None:
    others = [each for each in veterans.at_hand(unit, unit.weapons) if each.blast is None]
    if not others or others == [unit.wielded]:
        return None
    band = fight.band(unit, foe)

    def worth(weapon: Weapon) -> float:
        if fight.map and weapon.melee and not fight.beside(unit, foe):
            return 0
        return _best_modes(unit, weapon, band, 0, unit.round_ap)[0]

    weapon = max(others, key=worth)
    if weapon is unit.wielded or sum(draw_costs(unit, weapon, False)) > ap:
        return None
    held = unit.usable
    better = held.blast is not None or worth(weapon) > _WORTH_A_CHANGE * worth(held)
    return veterans.drawing(unit, weapon) if better else None


def _grenade(
    fight: SnapshotFight, unit: Trooper, foe: Trooper, seen: list[Trooper], ap: int
) -> Order | None:
    """One in a round, for it cannot tell whether the first will be enough."""
    carried = (each for each in unit.carried if each.blast is not None and not each.dropped)
    if not any(each.covers() or each.spares_left != 0 for each in carried):
        return None
    if any(each.thrower == unit.id for each in fight.grenades):
        return None
    order = make_order("act", unit, name="throw-grenade")
    ap -= sum(fight.book.actions["throw-grenade"].ap)
    if not fight.map:
        fits = ap >= 0 and fight.band(unit, foe) in _THROWING_RANGES
        return order.setting({"whom": foe}) if fits else None
    radius = fight.squares_in(fight.book.blast_metres)
    centre = best_square(fight, unit, seen, radius)[1]
    if centre is None or price_to_face(fight, unit, centre.at) > ap:
        return None
    return order.setting({"at": centre.at})
