"""An attack's base and level, and what each face of the die then means."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.arithmetic import Sum
from tracker.engine.moments import PLAIN, Attempt, Rolled, Term
from tracker.rules.d10.combat.defence import Defence
from tracker.rules.d10.detection.sight import own_sight, stance
from tracker.rules.d10.detection.transmission import relay_penalty
from tracker.rules.d10.gear import Weapon
from tracker.rules.d10.numbers import BOOK
from tracker.rules.d10.rolls import D10, rolled
from tracker.rules.d10.skills import impairment
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.space.hexes.terrain import terrain_of


class Shot(Struct, frozen=True):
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


class Level(Struct, frozen=True):
    base: Sum
    final: Sum

    def __str__(self) -> str:
        """`5° +1 range = 6, −1 aware = 5`"""
        rest = str(self.final).partition(" ")[2]
        joint = ", " if " " in str(self.base) else " "
        return f"{self.base}{joint}{rest}" if rest else str(self.base)


def base_of(fight: Skirmish, shot: Shot, *, in_the_open: bool = False) -> Sum:
    sheltering = fight.options.terrain_multiplier and not in_the_open
    percent = terrain_percent(fight, shot.target) if sheltering else 100
    if shot.span:
        return _base(fight.amendments, shot.weapon.degree, shot.span, percent)
    wound = shot.attacker.hurts.melee, shot.attacker.wound
    return _base(fight.amendments, shot.weapon.degree, 0, percent, wound)


@lru_cache(maxsize=1024)
def _base(amendments: str, degree: int, span: int, percent: int, wound: Term = (0, "")) -> Sum:
    """A tactic asks for every foe's, so it is remembered. Add nothing to it."""
    bonus = BOOK.amended(amendments).range_bonus.get(str(span or "melee"), 0)
    base = Sum(degree, f"{degree}°").add(bonus, "range" if span else "melee").add(*wound)
    return base.add(base.total * percent // 100 - base.total, f"terrain ({percent}%)")


def terrain_percent(fight: Skirmish, unit: Fighter) -> int:
    marked = marked_percent(fight.map, unit.trail[-1].hex) if fight.map else None
    return unit.terrain if marked is None else marked


@lru_cache(maxsize=1024)
def marked_percent(drawing: str, hex_: int) -> int | None:
    if not (mark := terrain_of(drawing).figures.get(hex_)):
        return None
    return int(mark[:-1]) if mark.endswith("%") else 10 * int(mark)


def _before_defence(fight: Skirmish, shot: Shot, base: Sum) -> Sum:
    attacker = shot.attacker
    terms = (
        (shot.ap, "AP"),
        (shot.op, "OP"),
        (shot.dm, "mod"),
        (impairment(attacker, "weapon") if attacker.tiers else 0, "wounds"),
        *attacker.modifiers,
        *shot.attempt.terms,
        (-fight.options.followup_penalty if attacker.attacks else 0, "follow-up"),
        (relay_penalty(fight, attacker, shot.target) if shot.target.exposures else 0, "relayed"),
    )
    return Sum(base.total).extend(terms)


def own_level(fight: Skirmish, shot: Shot) -> Level:
    """Without the target's ground, what it spends, secret conditions and anybody's traits.

    Whether it is aware is a secret too, while the attacker could surprise it.
    """
    base = base_of(fight, shot, in_the_open=True)
    own = replace(shot, attacker=shot.attacker.unsuspecting(), attempt=PLAIN)
    final = _before_defence(fight, own, base)
    seen = own_sight(fight, shot.attacker, shot.target) != "cloaked"  # fog and walls work both ways
    plain = seen and stance(fight, shot.attacker) in ("revealed", "concealed")
    if plain and not shot.surprise and fight.options.free_op == "modifier":
        final.add(-fight.book.aware, "aware")
    return Level(base, final)


def level_of(fight: Skirmish, shot: Shot, defence: Defence) -> Level:
    base = base_of(fight, shot)
    final = _before_defence(fight, shot, base)
    if defence.ap or defence.op:
        final.add(-defence.ap, "def AP").add(-defence.op, "def OP")
    if not shot.surprise and fight.options.free_op == "modifier":
        final.add(-fight.book.aware, "aware")
    return Level(base, final)


def judged(fight: Skirmish, level: Level, face: int) -> Rolled:
    """To a trait a suppression is a miss, but whoever may roll it again should know."""
    result = rolled(fight, level.final.total, face)
    suppresses = outcome_of(fight, level, face, result.success) == "suppressed"
    return replace(result, word="suppression") if suppresses else result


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
