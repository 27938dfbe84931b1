"""An attack: 2D + weapon skill + DMs for 8+, then the weapon's dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter

from tracker.engine import moments
from tracker.engine.arithmetic import Sum
from tracker.engine.bookkeeping import kit
from tracker.engine.dice import read_dice
from tracker.engine.errors import Malformed
from tracker.engine.moments import PLAIN, Attempt, Rolled
from tracker.engine.questions import Dial, Prompt, Told, attack_told, dm_dials
from tracker.engine.table import Table
from tracker.rules.shared.traveller.character import Character
from tracker.rules.shared.traveller.ranges import remember
from tracker.rules.shared.traveller.stakes import stakes
from tracker.rules.shared.traveller.throws import (
    ROLL,
    Term,
    Throw,
    rolled,
    to_throw,
)
from tracker.rules.shared.traveller.weapons import Band, Weapon
from tracker.rules.shared.traveller.wounds import BLOOD, DAMAGE, SPREAD, read_places, roll_wound

_DM = itemgetter(0)
ATTACK_ASKS = (ROLL, DAMAGE, BLOOD, SPREAD)
Dials = Callable[[], Sequence[Dial]]


@dataclass
class Attack:
    actor: Character
    target: Character
    weapon: Weapon
    band: Band | None
    dm: int = 0
    on: str = ""
    situation: list[Term] = field(default_factory=list)  # the game's own DMs
    shots: int = 1
    mapped: bool = False  # so the range is not the GM's to give
    mode: str = ""
    attempt: Attempt = PLAIN  # for the shot that is being made
    defence: list[Term] = field(default_factory=list)  # those that come of the target's numbers
    dodging: Callable[[], list[Term]] = list  # asked at each shot, since the last may have ended it

    def terms(self, *, own: bool = False) -> list[Term]:
        """`own` leaves out what the attacker's side may not know: armour, traits and the like."""
        actor = self.actor.unsuspecting() if own else self.actor
        weapon, armour = self.weapon, self.target.armour
        terms = [actor.skill_with(weapon)]
        if self.band:
            terms.append((weapon.range_dm.get(self.band) or 0, self.band))
        if not own:
            terms.append((weapon.against(armour), armour or "no armour"))
        if (least := weapon.required) and actor.stat(least.stat) < least.value:
            terms.append((least.dm, f"low {least.stat}"))
        if (edge := weapon.advantageous) and actor.stat(edge.stat) >= edge.value:
            terms.append((edge.dm, f"high {edge.stat}"))
        defence, traits = ((), ()) if own else (self.defence, self.attempt.terms)
        terms += [*self.situation, *self.dodging()]
        return [*terms, *defence, (self.dm, "DM"), *actor.modifiers, *traits]

    def begin(self, table: Table) -> Callable[[int], Rolled]:
        """One shot. Gives its judge."""
        actor, weapon = self.actor, self.weapon
        self.attempt = moments.attack(
            table, actor, self.target, weapon, range=self.band, melee=weapon.melee, mode=self.mode
        )
        return partial(rolled, sum(map(_DM, self.terms())) - actor.book.success)

    def check(self, table: Table) -> None:
        if self.target is self.actor and self.weapon.blast is None:
            raise Malformed(f"{self.actor.name} needs somebody else to attack.")
        if self.target.dead:
            table.require(False, f"{self.target.name} is already dead.")
        if self.band and not self.weapon.reaches(self.band):
            table.require(False, f"{self.weapon.name} cannot be used at {self.band} range.")

    def dials(self) -> list[Dial]:
        return [
            *dm_dials(self.dm),
            *[Dial("r", f"range {self.band}" if self.band else "range", asks="range_")]
            * (not self.mapped),
            Dial("w", self.weapon.name, asks="with_"),
            *kit.blast_dials(self.weapon),
        ]


def resolve(blows: Sequence[Attack], table: Table, dials: Dials = tuple) -> None:
    """Throw to hit for each shot. Each hit is a wound of its own.

    There is a blow for each target of a blast, and one throw is judged against them all.
    """
    attack = blows[0]
    actor, dice = attack.actor, read_dice(attack.weapon.damage)
    places = read_places(attack.on, dice.number * attack.shots) if attack.on else []
    table.unhide(actor)
    actor.target = attack.target.id
    if attack.band:
        remember(actor, attack.target, attack.band)
    totals, hits, damage = [], 0, 0
    for shot in range(attack.shots):
        judges = [blow.begin(table) for blow in blows]
        throw = partial(_throw, blows, shot, judges[0], table, dials)
        faces, first = attack.attempt.roll(throw, partial(_of_faces, judges[0]), table)
        for blow, judge in zip(blows, judges, strict=True):
            verdict = first if blow is attack else blow.attempt.judge(judge(sum(faces)), table)
            totals.append(actor.book.success + (judge(sum(faces)).margin or 0))
            if table.logging:
                _narrate(blow, faces, verdict.success, table)
            if verdict.success:
                on = places[hits * dice.number :][: dice.number] if places[1:] else places
                points = roll_wound(blow.target, dice, on, verdict, table, by=actor)
                hits, damage = hits + 1, damage + points
        if attack.shots > 1 and all(blow.target.dead for blow in blows):
            break
    table.record(outcome="hit" if hits else "miss", total=max(totals), hits=hits, damage=damage)


def _of_faces(judge: Callable[[int], Rolled], faces: list[int]) -> Rolled:
    return judge(sum(faces))


def _throw(
    blows: Sequence[Attack],
    shot: int,
    judge: Callable[[int], Rolled],
    table: Table,
    dials: Dials,
) -> list[int]:
    def prompt() -> Prompt:
        attack, *others = blows
        actor, target, terms = attack.actor, attack.target, attack.terms()
        who = f"{actor.name}{', unarmed' * (attack.weapon.fists)} → {target.name}"
        who += f" and {len(others)} more" if others else ""
        who += f", shot {shot + 1}" if attack.shots > 1 else ""
        dice = read_dice(attack.weapon.damage)
        return Prompt(
            f"{who}: {to_throw(terms, 66 - len(who), actor.book.success)}",
            [*attack.dials(), *dials()],
            None
            if shot or attack.on
            else stakes(target, dice, attack.attempt, judge, attack.shots),
            lambda natural: "hit" if attack.attempt.foresee(judge(natural)) else "miss",
            _told(attack),
        )

    return table.dice(ROLL, 2, prompt)


def _told(attack: Attack) -> Told:
    """The attacker's side gets the sum as far as it is their own, and its odds."""
    actor, weapon = attack.actor, attack.weapon
    if weapon.blast is not None:
        return Told(f"{actor.name} attacks with the {weapon.name}", unsuspecting=True)
    terms, needed = attack.terms(own=True), actor.book.success
    ahead = sum(map(_DM, terms)) - needed
    told = attack_told(
        actor, attack.target, f"{Sum(0, '2D').extend(terms).working} for {needed}+, before armour"
    )
    return told._replace(judge=lambda natural: "hit" if rolled(ahead, natural).success else "miss")


def _narrate(blow: Attack, faces: list[int], hit: bool, table: Table) -> None:
    throw, attacks = Throw(faces, blow.terms()), f"{blow.actor.name} attacks {blow.target.name}"
    outcome = "hit" if hit else "miss"
    about = [blow.actor, blow.target]
    public, own = f"{attacks}: {outcome}.", table.with_dice(attacks, faces, outcome, *about)
    table.say(f"{attacks}: {throw}, {outcome}.", public=public, own=own, about=about)
