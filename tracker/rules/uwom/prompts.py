"""What the bar shows of an attack before its dice fall: its chances, and its dials."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from typing import TypeVar

from tracker.engine.arithmetic import Sum
from tracker.engine.bookkeeping.kit import blast_dials
from tracker.engine.moments import PLAIN
from tracker.engine.odds import bands, totals
from tracker.engine.questions import (
    Dial,
    Prompt,
    Roll,
    Stakes,
    Told,
    attack_told,
    dm_dials,
)
from tracker.engine.table import Table
from tracker.rules.uwom import damage, pools, specials, wounds
from tracker.rules.uwom.declaration import Attack, outcome_of
from tracker.rules.uwom.to_hit import D20, Percentile

T = TypeVar("T")
Blow = tuple[damage.Throw, ...]
_MOST_DAMAGE_FOR_ODDS = 150  # past this, working out the stakes would hold up the prompt


def prospect(attack: Attack) -> str:
    """Its chance to hit. With pools, the outcome can be read off before it is made."""
    fight, target = attack.fight, attack.target
    if not fight.by_pools:
        roll = attack.to_hit()
        hits = sum(_hits(attack, roll, face) for face in range(1, roll.sides + 1))
        return f"{hits / roll.sides:.0%}"
    left = pools.uncancelled(attack.actor.pool, target.pool)
    hit = specials.fated(target, pools.strikes_home(left, fight.book))[0]
    return "defeats" if hit and wounds.spent(fight, target) else outcome_of(hit)


def dials(attack: Attack) -> list[Dial]:
    actor, dm = attack.actor, attack.dm
    found = dm_dials(dm, "damage +1", "damage −1") if attack.fight.by_pools else dm_dials(dm)
    if actor.focus:
        more = (attack.focus + 1) % (actor.focus + 1)
        found.append(Dial("f", f"focus {attack.focus}/{actor.focus}", {"focus": more}))
    if not attack.fight.by_pools:
        blue = "double damage" if attack.critical else "second hit"
        found.append(Dial("c", f"blue: {blue}", {"critical": not attack.critical}))
    if attack.fight.allies(actor):
        found.append(Dial("t", f"specials: {attack.friend.name}", asks="to"))
    return found + blast_dials(actor.wielded)


def to_hit(attack: Attack, roll: D20 | Percentile) -> Prompt:
    hits, stakes = partial(_hits, attack, roll), None
    blows = {_blow(attack, roll, face) for face in range(1, roll.sides + 1)}
    most = max(sum(each.dice.number * each.dice.sides for each in blow) for blow in blows)
    if most <= _MOST_DAMAGE_FOR_ODDS:
        stakes = Stakes(attack.target.name, partial(_fate, attack, roll))
    text = f"{attack.actor.name} → {attack.target.name}: {roll.before()}"
    text += _special_faces(attack, roll)
    weapon = attack.actor.wielded
    blast = weapon and weapon.blast is not None  # whom it would catch is not the players' to know
    told = None if blast else _told(attack)
    return Prompt(text, dials(attack), stakes, lambda face: outcome_of(hits(face)), told)


def _told(attack: Attack) -> Told:
    """Without anybody's traits. A d20's odds would tell the target's AC, unless that is open."""
    own = replace(attack, actor=attack.actor.unsuspecting(), attempt=PLAIN)
    roll = own.to_hit()
    if isinstance(roll, D20) and not own.target.open:
        return attack_told(own.actor, own.target, Sum(0, "d20").extend(roll.terms).working)
    told = attack_told(own.actor, own.target, roll.before())
    return told._replace(judge=lambda face: outcome_of(_hits(own, roll, face)))


def _hits(attack: Attack, roll: D20 | Percentile, face: int) -> bool:
    return attack.attempt.foresee(attack.rolled(roll, face))


def _special_faces(attack: Attack, roll: D20 | Percentile) -> str:
    def colour(face: int) -> str:
        special = roll.special(face, _hits(attack, roll, face))
        return special.colour if special else ""

    found = [each for each in bands(Roll(1, roll.sides, colour)) if each.outcome]
    return f" ({', '.join(f'{each.faces} {each.outcome}' for each in found)})" if found else ""


def _fate(attack: Attack, roll: D20 | Percentile, trial: Table) -> str:
    """Without traits, faces that come to the same need only one trial between them."""
    meddled, alike = attack.attempt.meddles(), dict[object, list[int]]()
    for face in range(1, roll.sides + 1):
        kind = face if meddled else _hits(attack, roll, face) and _blow(attack, roll, face)
        alike.setdefault(kind, []).append(face)
    throw = partial(_weighted, {faces[0]: len(faces) for faces in alike.values()}, trial)
    face, verdict = attack.attempt.roll(throw, partial(attack.rolled, roll), trial)
    if not verdict.success:
        return ""
    total = _weighted(_ways(_blow(attack, roll, face)), trial)
    end = damage.aftermath(attack.fight, attack.target, total, verdict, trial)
    return end if end == "defeated" else ""


def _blow(attack: Attack, roll: D20 | Percentile, face: int) -> Blow:
    return tuple(attack.throws(roll.special(face, True)))


def _weighted(weights: Mapping[T, int], table: Table) -> T:
    return list(weights)[table.draw(list(weights.values()))]


@lru_cache(maxsize=32)
def _ways(blow: Blow) -> dict[int, int]:
    """The number of ways in which these throws can come to each total."""
    ways = Counter({0: 1})
    for throw in blow:
        before, ways = ways, Counter()
        rolls = totals(throw.dice.number, throw.dice.sides)
        for total, rolled in product(before, rolls):
            ways[total + throw.worth(rolled)] += before[total] * rolls[rolled]
    return ways
