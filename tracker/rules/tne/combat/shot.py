"""What a shot needs: its band, difficulty, recoil and dice, and the keys that change them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from tracker.engine.arithmetic import Sum
from tracker.engine.bookkeeping.kit import blast_dials
from tracker.engine.moments import Term
from tracker.engine.questions import Dial
from tracker.engine.text import plural
from tracker.rules.tne.character import STANCES, Character
from tracker.rules.tne.state import Volley
from tracker.rules.tne.tables import BOOK, DIFFICULTIES, Band, Difficulty, Tables
from tracker.rules.tne.tasks import difficulty_dials, level_at, rolled, target_number
from tracker.rules.tne.weapons import Weapon

USUAL_PULLS = 5  # the most shots or bursts that a dial offers, or a tactic considers


class Intent(NamedTuple):
    """What the shooter declares."""

    metres: int
    pulls: int = 1  # of the trigger: shots, or bursts
    burst: bool = False
    obscured: bool = False
    moving: int = 0  # levels, as is `shift`
    shift: int = 0
    dm: int = 0
    suppressive: bool = False

    def __str__(self) -> str:
        return plural(self.pulls, "burst" if self.burst else "shot")


class Shifts(Sum):
    """Counts places in DIFFICULTIES. A + would read as a bonus, as it does everywhere else."""

    @property
    def reasons(self) -> str:
        return ", ".join(
            f"{why} {abs(n)} {'harder' if n > 0 else 'easier'}" for n, why in self._terms
        )

    @property
    def working(self) -> str:
        return ", ".join(filter(None, [self._opening, self.reasons]))


class Shot(NamedTuple):
    intent: Intent
    aimed: bool
    base_range: Sum
    shifts: Shifts
    difficulty: Difficulty
    target: Sum  # before suppressive fire quarters it
    volley: Volley
    lost: int  # dice
    zone_width: int
    objection: str  # why the rules allow no such shot; the rest is then the nearest that they do
    book: Tables

    @property
    def needs(self) -> str:
        if not self.intent.suppressive:
            return str(self.target)
        return f"{self.target}, ÷{self.book.fire.stray_chance} suppressing = {self.volley.target}"


class Shooter(NamedTuple):
    """All that a shot takes from a character and its weapon, so that plans can be remembered."""

    amendments: str
    weapon: bytes  # encoded
    small_arms: int
    skill: int
    expertise: int
    modifiers: tuple[Term, ...]
    aiming: bool
    braced: bool
    prone: bool
    two_handed: bool

    @classmethod
    def of(cls, unit: Character, weapon: Weapon) -> "Shooter":
        numbers = unit.small_arms, unit.skill, unit.expertise, tuple(unit.modifiers)
        stance = unit.aiming, unit.braced, unit.prone, unit.two_handed
        return cls(unit.amendments, msgspec.msgpack.encode(weapon), *numbers, *stance)

    @property
    def book(self) -> Tables:
        return BOOK.amended(self.amendments)

    @property
    def gun(self) -> Weapon:
        return msgspec.msgpack.decode(self.weapon, type=Weapon)


def plan(unit: Character, weapon: Weapon, intent: Intent, terms: Sequence[Term] = ()) -> Shot:
    return plan_for(Shooter.of(unit, weapon), intent, tuple(terms))


@lru_cache(maxsize=1024)
def plan_for(shooter: Shooter, intent: Intent, terms: tuple[Term, ...] = ()) -> Shot:
    book, weapon = shooter.book, shooter.gun
    bands = book.bands
    aimed = shooter.aiming and intent.pulls == 1 and not intent.burst
    base_range = _base_range(shooter, weapon, aimed)
    band = next((b for b in bands if intent.metres <= b.reach * base_range.total), bands[-1])

    shifts = _shifts(band.aimed if aimed else band.rapid or DIFFICULTIES[-1], weapon, intent, book)
    difficulty = level_at(shifts.total)
    target = target_number("asset", shooter.small_arms, difficulty, book)
    if not aimed:
        target.add(*_recoil(shooter, weapon, intent))
    target.add(intent.dm, "DM").extend(shooter.modifiers).extend(terms)
    needed = stray(target.total, book) if intent.suppressive else target.total

    spread = weapon.spreads(band)
    rate = book.rates[book.fire.shotgun_rate if spread else weapon.rof]
    bullets = rate.bullets if intent.burst or spread else 1
    kept = max(1, bullets - rate.lost * bands.index(band))
    misses_from = shooter.book.expertise[shooter.expertise].misses_from
    bullet = weapon.bullet(band, book) if weapon.blast is None else weapon.blow(book)
    volley = Volley(kept * intent.pulls, needed, misses_from, band.name, bullet)
    lost = (bullets - kept) * intent.pulls
    objection = _objection(weapon, intent, aimed, band, base_range.total, shifts)
    return Shot(
        intent,
        aimed,
        base_range,
        shifts,
        difficulty,
        target,
        volley,
        lost,
        rate.zone,
        objection,
        book,
    )


def _base_range(shooter: Shooter, weapon: Weapon, aimed: bool) -> Sum:
    fire = shooter.book.fire
    metres = Sum(weapon.range).add(fire.braced * shooter.braced, "braced")
    metres.add(fire.prone * shooter.prone, "prone")
    if aimed:
        metres.add(fire.scope * weapon.scope, "scope")
        metres.add(shooter.book.expertise[shooter.expertise].range, "expertise")
    return metres


def _shifts(start: Difficulty, weapon: Weapon, intent: Intent, book: Tables) -> Shifts:
    level = Shifts(DIFFICULTIES.index(start), start)
    level.add(int(intent.obscured), "obscured").add(intent.moving, "moving")
    level.add(intent.shift, "shift")
    if weapon.smart_link:
        level.add(-1, "smart link")
    elif weapon.sights and intent.metres <= book.fire.sights_within:
        level.add(-1, "sights")
    return level


def _recoil(shooter: Shooter, weapon: Weapon, intent: Intent) -> tuple[int, str]:
    each = weapon.recoil_of(intent.burst)
    if weapon.handgun and shooter.two_handed:
        each -= shooter.book.fire.two_handed
    control = shooter.skill + shooter.book.expertise[shooter.expertise].recoil
    return -max(0, intent.pulls * each - control), f"recoil ({intent.pulls}×{each}−{control})"


def _objection(
    weapon: Weapon, intent: Intent, aimed: bool, band: Band, base_range: int, shifts: Sum
) -> str:
    if intent.burst and not weapon.automatic:
        return f"The {weapon.name} is semi-automatic, and fires no bursts."
    if intent.metres > (reach := band.reach * base_range):
        return f"{intent.metres} m is beyond extreme range, which ends at {reach} m."
    if not aimed and band.rapid is None:
        return f"{intent.metres} m is extreme range, where there is no rapid fire. Aim first."
    if shifts.total >= len(DIFFICULTIES):
        return f"There is no shot past impossible: {shifts.working}."
    return ""


def strikes(target: int, misses_from: int, face: int) -> bool:
    return face < misses_from and rolled(target, face).success


def stray(target: int, book: Tables) -> int:
    """The target number for bullets that are meant for nobody in particular."""
    return max(0, target) // book.fire.stray_chance


def shot_dials(actor: Character, weapon: Weapon, intent: Intent, rounds: int | None) -> list[Dial]:
    most = USUAL_PULLS * weapon.rounds_for(1, True) if rounds is None else rounds
    dials = [
        Dial("r", f"range {intent.metres}", asks="range_"),
        *_pulls("s", "shots", intent, most),
    ]
    if weapon.automatic:
        dials += _pulls("b", "bursts", intent, most // weapon.rounds_for(1, True))
    if weapon.handgun:
        hands = "2 hands" if actor.two_handed else "1 hand"
        dials.append(Dial("t", hands, {"two_handed": not actor.two_handed}))
    then = STANCES[(STANCES.index(actor.stance) + 1) % len(STANCES)]
    return [
        *dials,
        Dial("l", actor.stance, {"prone": "prone" in then, "braced": "braced" in then}),
        Dial("o", "obscured" if intent.obscured else "in view", {"obscured": not intent.obscured}),
        *difficulty_dials(intent.shift, intent.dm),
        Dial("w", "weapon" if weapon is actor.wielded else weapon.name, asks="with_"),
        *blast_dials(weapon),
    ]


def _pulls(key: str, kind: str, intent: Intent, most: int) -> list[Dial]:
    """The key counts up and its capital down, each starting again. Shots exclude bursts."""
    now, most = (
        intent.pulls if intent.burst == (kind == "bursts") else 0,
        max(1, min(most, USUAL_PULLS)),
    )
    none, one = {"shots": "", "bursts": ""}, kind.removesuffix("s")
    return [
        Dial(key, f"+{one}", none | {kind: now % most + 1}),
        Dial(key.upper(), f"−{one}" * (now > 1), none | {kind: now - 1 if now > 1 else most}),
    ]
