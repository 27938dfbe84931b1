"""An attack's base and level, and what each face of the die then means."""

from typing import NamedTuple

from tracker.engine.arithmetic import Sum
from tracker.engine.moments import PLAIN, Attempt
from tracker.rules.d10.combat.defence import Defence
from tracker.rules.d10.detection.transmission import relay_penalty
from tracker.rules.d10.gear import Weapon
from tracker.rules.d10.rolls import D10, rolled
from tracker.rules.d10.skills import impairment
from tracker.rules.d10.state import Fighter, Skirmish


class Shot(NamedTuple):
    """An attack, as the attacker has declared it."""

    attacker: Fighter
    target: Fighter
    weapon: Weapon
    span: int
    ap: int = 0
    op: int = 0
    dm: int = 0
    surprise: bool = False
    unseen: bool = False  # the target is hidden from the attacker
    attempt: Attempt = PLAIN


class Level(NamedTuple):
    base: Sum
    final: Sum

    def __str__(self) -> str:
        """`5° +1 range = 6, −1 aware = 5`"""
        rest = str(self.final).partition(" ")[2]
        joint = ", " if " " in str(self.base) else " "
        return f"{self.base}{joint}{rest}" if rest else str(self.base)


def _in_the_open(fight: Skirmish, shot: Shot) -> Sum:
    base = Sum(shot.weapon.degree, f"{shot.weapon.degree}°")
    base.add(
        fight.book.range_bonus.get(str(shot.span or "melee"), 0), "range" if shot.span else "melee"
    )
    if not shot.span:
        base.add(shot.attacker.hurts.melee, shot.attacker.wound)
    return base


def base_of(fight: Skirmish, shot: Shot) -> Sum:
    base = _in_the_open(fight, shot)
    if fight.options.terrain_multiplier:
        percent = terrain_percent(fight, shot.target)
        base.add(base.total * percent // 100 - base.total, f"terrain ({percent}%)")
    return base


def terrain_percent(fight: Skirmish, unit: Fighter) -> int:
    if not (mark := fight.map and fight.terrain.figures.get(unit.hex)):
        return unit.terrain
    return int(mark[:-1]) if mark.endswith("%") else 10 * int(mark)


def _before_defence(fight: Skirmish, shot: Shot, base: Sum) -> Sum:
    attacker = shot.attacker
    final = Sum(base.total).add(shot.ap, "AP").add(shot.op, "OP").add(shot.dm, "mod")
    final.add(impairment(attacker, "weapon"), "wounds").extend(attacker.modifiers).extend(
        shot.attempt.terms
    )
    final.add(-fight.options.followup_penalty * bool(attacker.attacks), "follow-up")
    return final.add(relay_penalty(fight, attacker, shot.target), "relayed")


def own_level(fight: Skirmish, shot: Shot) -> Level:
    """Without the target's ground, its defence and anybody's traits."""
    base = _in_the_open(fight, shot)
    return Level(base, _before_defence(fight, shot._replace(attempt=PLAIN), base))


def level_of(fight: Skirmish, shot: Shot, defence: Defence) -> Level:
    base = base_of(fight, shot)
    final = _before_defence(fight, shot, base)
    final.add(-defence.ap, "def AP").add(-defence.op, "def OP")
    if not shot.surprise and fight.options.free_op == "modifier":
        final.add(-fight.book.aware, "aware")
    return Level(base, final)


def foreseen(fight: Skirmish, shot: Shot, level: Level, face: int) -> str:
    hit = shot.attempt.foresee(rolled(fight, level.final.total, face))
    return outcome_of(fight, level, face, hit)


def outcome_of(fight: Skirmish, level: Level, face: int, hit: bool) -> str:
    if hit:
        return "hit"
    fumbled = fight.options.naturals and face == D10
    return "suppressed" if face <= level.base.total and not fumbled else "miss"


def soak(fight: Skirmish, shot: Shot) -> int:
    """Damage that the defender's free OP absorbs, where the world rule has it do that."""
    return fight.book.aware if not shot.surprise and fight.options.free_op == "soak" else 0
