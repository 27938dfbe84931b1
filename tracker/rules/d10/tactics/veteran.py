"""The veteran. Of an enemy it knows only the place and the wound.

A point of damage that is dealt now weakens the enemy for the whole fight. A point that is kept
absorbs one, but only once the enemy gets round to its owner. So those at the back spend theirs.
"""

from operator import attrgetter
from typing import NamedTuple

from tracker.engine.bookkeeping import kit
from tracker.engine.order import Order, make_order
from tracker.rules.d10.combat.level import Shot, base_of, marked_percent, terrain_percent
from tracker.rules.d10.damage.wounds import attack_cost
from tracker.rules.d10.detection import cloaks, hiding
from tracker.rules.d10.gear import Weapon
from tracker.rules.d10.movement import move
from tracker.rules.d10.points import ap, op
from tracker.rules.d10.position.ranges import distance
from tracker.rules.d10.rolls import D10
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.rules.d10.tactics import simple
from tracker.rules.d10.turns import slot_order
from tracker.rules.shared import veterans
from tracker.space import cells
from tracker.space.hexes import geometry as hexes

# What it is worth to fell a foe, in points of damage to an unwounded one. The wounded have half
# the AP, and the critical attack half as often again.
_WOUNDED, _CRITICAL = 3, 1.5
_STOUT = 7  # the points that it takes an unwounded foe to have
_STANDING = attrgetter("standing")
_BOUND = 0.25  # what a point that only attacks is worth unspent, so that a poor shot gets none
_HOPELESS = 1  # at this level or less it closes the range,
_PATIENCE = 2  # once the enemy has had so many rounds to do that at its own cost
_TO_HIDE_BEHIND = 3  # its friends' OP for each foe, for a step back to repay its AP


class _Option(NamedTuple):
    worth: float
    shot: Shot
    level: int


def veteran(fight: Skirmish, unit: Fighter) -> Order:
    """Concentrates its fire, spends OP, takes cover, and knows when it is beaten."""
    if slot_order.choice_due(fight):
        return simple.choose(fight, unit)
    if hiding.may_hide(fight, unit):
        return make_order("hide", unit)
    foes = simple.in_its_sights(fight, unit)
    order = simple.report(fight, unit, foes) or (
        _fight(fight, unit, foes) if foes else _lull(fight, unit)
    )
    return order or make_order("cloak" if cloaks.can_cloak(fight, unit) else "hold", unit)


def _lull(fight: Skirmish, unit: Fighter) -> Order | None:
    if unit.ap >= fight.book.cost["reload"] and (reloading := veterans.topping_up(unit)):
        return reloading
    return simple.search(fight, unit)


def _fight(fight: Skirmish, unit: Fighter, foes: list[tuple[int, Fighter]]) -> Order | None:
    nearest = foes[0][1]
    friends = veterans.friends(fight, unit, _STANDING)
    if veterans.beaten(len(foes), friends.__len__, badly_hurt=unit.wound == "critical"):
        return _give_up(unit, nearest, alone=not friends[1:])
    if unit.attacks and not friends[1:] and cloaks.can_cloak(fight, unit):
        return None  # with friends about, a cloak would only turn the fire on them
    if not (weapons := veterans.at_hand(unit, unit.carried)):
        rearming = kit.rearm(unit)
        return rearming if rearming and (unit.ap or rearming.verb == "draw") else None
    friends.sort(key=lambda each: (distance(fight, each, nearest), not each.wound))
    behind = next(place for place, each in enumerate(friends) if each is unit)
    if not unit.engaged and (moving := _shelter(fight, unit, foes, friends, behind)):
        return moving
    if blast := _blast(fight, unit, weapons, foes):
        return blast
    weapon = max(weapons, key=lambda each: (each.blast is None, each.degree))
    if drawing := veterans.drawing(unit, weapon):
        return drawing
    options = (_weigh(fight, Shot(unit, foe, weapon, span)) for span, foe in foes)
    best = max(options, key=attrgetter("worth"))
    far = best.level <= _HOPELESS and best.shot.span and not unit.engaged
    if (
        far
        and fight.round > _PATIENCE
        and (order := simple.approach(fight, unit, best.shot.target))
    ):
        return order
    if ap.price(fight, unit, "attack", attack_cost(unit)).objection:
        return None
    points = _boost(fight, unit, best, keep=(len(friends) - behind) / len(foes))
    if best.level + points < 1:
        return None
    return make_order("attack", unit, target=best.shot.target, with_=weapon.name, op=points)


def _give_up(unit: Fighter, captor: Fighter, *, alone: bool) -> Order:
    """A captor gains OP, so only the last surrenders. If that was refused, its AP show it."""
    untouched = unit.ap == unit.granted > 0 and unit.attack_ap == unit.melee_granted
    if alone and untouched and not (unit.defence_ap or unit.banked_ap):
        return make_order("surrender", unit, to=captor)
    return make_order("flee", units=unit)


def _weigh(fight: Skirmish, shot: Shot) -> _Option:
    level = base_of(fight, shot).total - fight.book.aware
    return _Option(_worth(shot.target.wound, level), shot, level)


def _worth(wound: str, level: int) -> float:
    faces = range(1, min(level, D10) + 1)
    if wound == "critical":
        return _CRITICAL * len(faces) / D10
    if wound:
        return sum(_WOUNDED if face > 1 else _WOUNDED - _CRITICAL for face in faces) / D10
    return sum(min(face, _STOUT) for face in faces) / D10


def _boost(fight: Skirmish, unit: Fighter, best: _Option, keep: float) -> int:
    """`keep` is what a point is worth unspent. One that is bound to attacks is worth nothing."""
    if ap.price(fight, unit, "attack", attack_cost(unit)) != ap.Price(attack_cost(unit)):
        return 0
    usable, wound = op.usable(fight, unit, "attack"), best.shot.target.wound
    bound = usable - op.usable(fight, unit, "any")

    def gain(points: int) -> float:
        cost = keep * max(0, points - bound) + _BOUND * min(points, bound)
        return _worth(wound, best.level + points) - cost

    return max(range(max(0, min(usable, D10 - best.level)) + 1), key=gain)


def _shelter(
    fight: Skirmish,
    unit: Fighter,
    foes: list[tuple[int, Fighter]],
    friends: list[Fighter],
    behind: int,
) -> Order | None:
    """Better ground; or, with its OP gone, a step back that draws the fire onto a friend's."""
    span, nearest = foes[0]
    if fight.map and fight.options.terrain_multiplier and terrain_percent(fight, unit) >= 100:
        for hex_ in move.steps_from(fight, unit.hex):
            if _is_cover(fight, hex_) and (order := _step(fight, unit, hex_)):
                return order
    if behind or unit.wound or op.usable(fight, unit, "defence"):
        return None
    beside = (e for e in friends[1:] if distance(fight, e, nearest) == span)
    if sum(op.usable(fight, each, "defence") for each in beside) < _TO_HIDE_BEHIND * len(foes):
        return None
    if fight.map:
        away = (
            e for e in move.steps_from(fight, unit.hex) if hexes.distance(e, nearest.hex) > span
        )
        return next(filter(None, (_step(fight, unit, each) for each in away)), None)
    if move.price_of(fight, unit, move.plan_unmapped(fight, unit, "away", None)).objection:
        return None
    return make_order("move", unit, direction="away")


def _is_cover(fight: Skirmish, hex_: int) -> bool:
    return (percent := marked_percent(fight.map, hex_)) is not None and percent < 100


def _step(fight: Skirmish, unit: Fighter, hex_: int) -> Order | None:
    step = move.plan_mapped(fight, unit, hex_)
    price = move.price_of(fight, unit, step)
    if step.into_melee or price.objection or price.op or price.short:
        return None
    return make_order("move", unit, direction="to", where=cells.name(hex_))


def _blast(
    fight: Skirmish, unit: Fighter, weapons: list[Weapon], foes: list[tuple[int, Fighter]]
) -> Order | None:
    """Only a map can tell who else it would catch."""
    weapon = next((each for each in weapons if each.blast is not None), None)
    if not (fight.map and weapon) or ap.price(fight, unit, "attack", attack_cost(unit)).objection:
        return None

    def catches(centre: Fighter, other: Fighter) -> bool:
        return hexes.distance(centre.hex, other.hex) <= (weapon.blast or 0)

    friends = [unit, *filter(_STANDING, fight.allies(unit))]
    caught, centre = veterans.best_centre([foe for _, foe in foes], friends, catches)
    if (
        centre is None
        or caught < 2
        or distance(fight, unit, centre) > (fight.offing or cells.LARGEST)
    ):
        return None
    attack = make_order("attack", unit, at=centre.at, with_=weapon.name)
    return veterans.drawing(unit, weapon) or attack
