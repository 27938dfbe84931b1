"""The veteran. Of an enemy it knows only the range, its bearing, and its place in the order."""

from collections.abc import Iterator
from math import exp
from operator import attrgetter
from typing import NamedTuple

from tracker.engine.order import Order, make_order
from tracker.rules.shared import veterans
from tracker.rules.shared.mapped.blasts import best_square
from tracker.rules.tne.character import Character, Level
from tracker.rules.tne.combat.shot import Intent, Shooter
from tracker.rules.tne.ranges import between, gap, nearest_first
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tactics import simple
from tracker.rules.tne.tactics.prospects import Prospect, prospects
from tracker.rules.tne.weapons import Weapon

_WORTH_FIRING = 0.5  # dice of damage to expect; for fewer, it closes the range
_WORTH_AIMING = 2  # times the damage, since it takes two actions
_WORTH_MOVING = 0.03  # added to its chance of winning the exchange
_STOPPING = 12  # dice of damage that fell about two foes in three
_HAS_ACTED = 0.7  # what a foe's harm is worth once it has had a turn in this round
_MOST_TARGETS = 4  # the nearest, of whom it weighs each


class _Option(NamedTuple):
    worth: float
    gun: Weapon
    foe: Character
    fire: Prospect


def veteran(fight: Firefight, unit: Character) -> Order:
    """Fires prone and braced, aims when that pays, and keeps to a range that favours it."""
    if waking := simple.rouse(fight, unit):
        return waking
    if not (foes := nearest_first(fight, unit, fight.in_its_sights(unit))):
        return veterans.topping_up(unit) or simple.aggressive(fight, unit)
    friends = veterans.friends(fight, unit, attrgetter("standing"))
    if veterans.beaten(len(foes), friends.__len__, badly_hurt=unit.worst >= Level.SERIOUS):
        return make_order("flee", units=unit)
    known = between(fight, unit, foes[0]) is not None
    return (_shoot(fight, unit, foes) if known else None) or simple.aggressive(fight, unit)


def _shoot(fight: Firefight, unit: Character, foes: list[Character]) -> Order | None:
    guns = (each for each in veterans.at_hand(unit, unit.carried) if not each.melee)
    options = [option for gun in guns for option in _options(fight, unit, gun, foes)]
    if not options:
        return None
    _, gun, foe, fire = max(options, key=attrgetter("worth"))
    if drawing := veterans.drawing(unit, gun):
        return drawing
    if not unit.aiming:
        steady = _steady(unit, gun)
        at = fire.intent._replace(pulls=1, burst=False)
        if prospects(steady._replace(aiming=True), at)[0].dice > max(
            _WORTH_FIRING, _WORTH_AIMING * fire.dice
        ):
            return make_order("aim", unit)
        if step := _better_range(fight, unit, steady, foe):
            return make_order("move", unit, metres=step)
    if fire.dice < _WORTH_FIRING:
        return None
    where = {"at": foe.at} if gun.blast is not None and fight.map else {"target": foe}
    stance = {"prone": True, "braced": True, "two_handed": gun.handgun}
    return make_order("fire", unit, **where, **stance, **fire.pulls)


def _steady(unit: Character, gun: Weapon) -> Shooter:
    return Shooter.of(unit, gun)._replace(prone=True, braced=True, two_handed=True)


def _best(shooter: Shooter, at: Intent) -> Prospect:
    return max(prospects(shooter, at), key=attrgetter("dice"))


def _options(
    fight: Firefight, unit: Character, gun: Weapon, foes: list[Character]
) -> Iterator[_Option]:
    caught, marks, steady = 1, foes[:_MOST_TARGETS], _steady(unit, gun)
    if gun.blast is not None and fight.map:
        caught, centre = best_square(fight, unit, foes, gun.blast)
        marks = [centre] if centre else []
    for foe in marks:
        if (metres := between(fight, unit, foe)) is not None:
            fire = _best(steady, Intent(metres, obscured=foe.obscured, moving=foe.moving))
            urgency = _HAS_ACTED if foe.id in fight.taken else 1
            yield _Option(caught * fire.dice * urgency, gun, foe, fire)


def _better_range(fight: Firefight, unit: Character, steady: Shooter, foe: Character) -> int:
    """Metres to advance, once in a fight. It takes the foe to be its like, but to stay standing."""
    metres = gap(fight, unit, foe)
    if fight.map or metres is None or metres < 0 or unit.advanced or foe.prone or foe.braced:
        return 0
    hasty, run = steady._replace(prone=False, braced=False, two_handed=False), fight.book.run

    def exchange(at: int, moving: int = 0) -> tuple[float, float]:
        fires = _best(steady, Intent(at)), _best(hasty, Intent(at, moving=moving))
        return 1 - exp(-fires[0].dice / _STOPPING), 1 - exp(-fires[1].dice / _STOPPING)

    def chance(at: int) -> float:
        """Of winning an exchange of fire there, with the first shot."""
        mine, theirs = exchange(at)
        return mine / (mine + theirs - mine * theirs) if mine else 0

    def chance_after(step: int) -> float:
        moving = sum(abs(step) >= least for least in fight.book.moving_from)
        mine, theirs = exchange(metres - step, moving)
        # From where its own fire is weaker, the foe would only follow.
        return (1 - theirs) * chance(metres - step) if mine >= exchange(metres)[0] else 0

    step = max((each for each in (run, -run) if each < metres), key=chance_after)
    return step if chance_after(step) > chance(metres) + _WORTH_MOVING else 0
