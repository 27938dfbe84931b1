"""The simple tactics, and the searching and closing that all share."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache, partial
from operator import attrgetter, itemgetter

from tracker.engine import limits
from tracker.engine.bookkeeping import kit
from tracker.engine.order import Order, make_order
from tracker.rules.d10.combat import targeting
from tracker.rules.d10.combat.level import Shot, base_of, terrain_percent
from tracker.rules.d10.combat.targeting import bar_to_attacking
from tracker.rules.d10.detection import cloaks, hiding, transmission
from tracker.rules.d10.detection.contacts import presumed_enemies, presumed_hex
from tracker.rules.d10.detection.sight import knows_of, sees, sight
from tracker.rules.d10.gear import Weapon
from tracker.rules.d10.movement import move
from tracker.rules.d10.position import fog, ranges
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.rules.d10.turns import slot_order
from tracker.space import cells
from tracker.space.crowds import outward
from tracker.space.hexes import geometry as hexes

WORTH_A_SHOT = 4  # at a lower base, a unit would rather close the range; in cover, at 1 lower
_SPAN = itemgetter(0)
_SCATTER = 7919  # a prime, so that a patrol visits every stop, in no tidy order
_WEAKEST_FIRST = {"critical": 0, "wounded": 1}


def aggressive(fight: Skirmish, unit: Fighter) -> Order:
    """Attacks with every AP, and closes when the odds are poor."""
    if slot_order.choice_due(fight):
        return choose(fight, unit)
    return _fight(fight, unit) or make_order("hold", unit)


def cautious(fight: Skirmish, unit: Fighter) -> Order:
    """Hides when it can, attacks once a round, and keeps the rest of its AP for defence."""
    if slot_order.choice_due(fight):
        return choose(fight, unit)
    if hiding.may_hide(fight, unit):
        return make_order("hide", unit)
    if not unit.attacks:
        return _fight(fight, unit) or make_order("hold", unit)
    return make_order("cloak" if cloaks.can_cloak(fight, unit) else "hold", unit)


def choose(fight: Skirmish, unit: Fighter) -> Order:
    """One of its own side goes next, if any is left."""
    if not (among := slot_order.unplaced(fight, limits.WEIGHED, unit.side)):
        waiting = slot_order.unplaced(fight)
        among = [each for each in waiting if knows_of(unit.side, each)] or waiting
    return make_order("pick", unit=slot_order.default_choice(fight, among))


def in_its_sights(fight: Skirmish, unit: Fighter) -> list[tuple[int, Fighter]]:
    """Whom it sees and may attack, nearest first. In a crowd it weighs only the first few."""
    side, seen = unit.side, []
    others: Iterable[Fighter] = fight.units.values()
    if crowded := bool(fight.map) and len(fight.units) > limits.CROWD:
        foes = fight.enemies(unit)
        places = tuple([each.trail[-1].hex for each in foes])
        others = outward(foes, places, partial(hexes.disc, unit.hex))
    for foe in others:
        if (
            foe.side != side
            and foe.hp
            and sees(side, foe)
            and not bar_to_attacking(fight, unit, foe)
        ):
            seen.append((ranges.distance(fight, unit, foe), foe))
            if len(seen) == limits.WEIGHED and (crowded or not (fight.map or unit.engaged)):
                break
    seen.sort(key=_SPAN)
    return seen


def report(fight: Skirmish, unit: Fighter, foes: list[tuple[int, Fighter]]) -> Order | None:
    """Only for an ally that could not attack otherwise, since a report costs it accuracy."""
    news = [foe for _, foe in foes if transmission.is_news(fight, unit, foe)]
    for foe in sorted(news, key=attrgetter("serial")) if news else ():
        if set(transmission.uninformed(fight, unit, foe)) - {"concealed"}:
            return make_order("transmit", unit, target=foe)
    return None


def _fight(fight: Skirmish, unit: Fighter) -> Order | None:
    foes = in_its_sights(fight, unit)
    if reporting := report(fight, unit, foes):
        return reporting
    if rearming := kit.rearm(unit):
        return rearming if unit.ap or rearming.verb == "draw" else None
    if not foes:
        return search(fight, unit)
    weapon, best = _usual_weapon(unit), None
    for span, foe in foes:  # the easiest target; then the nearest, and then the worst hurt
        each = Shot(unit, foe, weapon, span)
        rank = -base_of(fight, each).total, span, _WEAKEST_FIRST.get(foe.wound, 2)
        if best is None or rank < best:
            best, shot = rank, each
    if best and (base := -best[0]) < WORTH_A_SHOT and shot.span and not unit.engaged:
        dug_in = fight.options.terrain_multiplier and terrain_percent(fight, unit) < 100
        if base < WORTH_A_SHOT - dug_in and (closing := approach(fight, unit, shot.target)):
            return closing
    if targeting.can_attack(fight, unit):
        return make_order("attack", unit, target=shot.target, with_=weapon.name)
    return None


def _usual_weapon(unit: Fighter) -> Weapon:
    if unit.weapons or len(unit.weapon) == 1:
        return (unit.weapons or unit.weapon)[0]
    loaded = filter(unit.can_use, unit.weapon)
    return max(loaded, key=attrgetter("degree"), default=unit.weapon[0])


def search(fight: Skirmish, unit: Fighter) -> Order | None:
    """Look for a dark enemy; else make for one that an ally sees, or for where one may be."""
    known = presumed_enemies(fight, unit)
    if dark := next((e for e in known if e.standing and sight(fight, unit, e) == "dark"), None):
        return make_order("recon", unit, target=dark) if unit.ap else None
    if quarry := next((each for each in known if sees(unit.side, each)), None):
        return approach(fight, unit, quarry)
    if not fog.in_play(fight) and not fight.map:
        return None
    if not any(each.standing or not sees(unit.side, each) for each in fight.enemies(unit)):
        return None
    return _walk(fight, unit, _haunt(fight, unit, known)) if fight.map else approach(fight, unit)


def approach(fight: Skirmish, unit: Fighter, target: Fighter | None = None) -> Order | None:
    if fight.map and target:
        return _walk(fight, unit, 1 << target.hex)
    step = move.plan_unmapped(fight, unit, "toward", target)
    if step.objection or move.price_of(fight, unit, step).objection:
        return None
    return make_order("move", unit, direction="toward", where=target or "")


def _haunt(fight: Skirmish, unit: Fighter, known: list[Fighter]) -> int:
    """Where to look: a last known place in the fog, unexplored ground, or else a patrol."""
    terrain, clear = fight.terrain, fog.watched(fight, unit.side)
    marks = sum({1 << (presumed_hex(unit.side, each) or 0) for each in known}) & ~clear
    unexplored = terrain.everywhere & ~fog.explored(fight, unit.side)
    for goals in (marks, unexplored):
        if unit.hex in _steps_to(terrain.passable, goals & terrain.passable):
            return goals
    stops = list(cells.members(terrain.special or terrain.passable))
    leg = fight.round // max(terrain.columns, terrain.rows)
    return 1 << stops[(leg + unit.serial) * _SCATTER % len(stops)]


def _walk(fight: Skirmish, unit: Fighter, goals: int) -> Order | None:
    steps = _steps_to(fight.terrain.passable, goals & fight.terrain.passable)
    for hex_ in move.steps_from(fight, unit.hex):
        if hex_ in steps and steps[hex_] < steps.get(unit.hex, len(steps)):
            step = move.plan_mapped(fight, unit, hex_)
            if not move.price_of(fight, unit, step).objection:
                return make_order("move", unit, direction="to", where=cells.name(hex_))
    return None


@lru_cache(maxsize=64)
def _steps_to(passable: int, goals: int) -> dict[int, int]:
    """The length of the shortest walk to one of the goals, from each hex that has one."""
    steps = dict.fromkeys(cells.members(goals), 0)
    queue = deque(steps)
    while queue:
        here = queue.popleft()
        for each in hexes.neighbours(here):
            if each not in steps and cells.holds(passable, each):
                steps[each] = steps[here] + 1
                queue.append(each)
    return steps
