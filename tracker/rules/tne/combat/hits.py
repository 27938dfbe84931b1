"""From a volley's d20s to wounds: location, armour and doubling."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from math import prod
from typing import NamedTuple

from tracker.engine.moments import Attempt, Harm, Rolled, Verdict
from tracker.engine.odds import bands, totals
from tracker.engine.questions import Ask, Prompt, Roll, Stakes
from tracker.engine.state import clone
from tracker.engine.table import Asking, Table
from tracker.engine.text import plural
from tracker.rules.tne.actions import report
from tracker.rules.tne.character import Character, brief, spoken
from tracker.rules.tne.combat.shot import strikes
from tracker.rules.tne.state import Firefight, Volley
from tracker.rules.tne.tables import Location, Tables
from tracker.rules.tne.tasks import ROLL
from tracker.rules.tne.weapons import Bullet, Weapon
from tracker.rules.tne.wounds import AWAKE, BONES, KILL, STUN, wound

LOCATION = Ask(
    "location", "where each hit lands: a die's face, or a name", named=True, players=True
)
DAMAGE = Ask("damage", "the d6s that armour does not stop, hit by hit", sides=6)
WOUND_ASKS = (LOCATION, KILL, STUN, AWAKE, BONES)
VOLLEY_ASKS = (ROLL, DAMAGE, *WOUND_ASKS)

_MOST_DICE_FORESEEN = 5  # of damage; more would make the prompt lag


class Hit(NamedTuple):
    location: Location
    dice: int  # those that armour lets through
    stopped: int
    doubled: dict[str, int]  # multipliers, by reason
    outstanding: bool

    def damage(self, rolled: int) -> int:
        return (rolled + self.stopped) * prod(self.doubled.values())

    def harm(self, rolled: int, verdict: Verdict, table: Table) -> Harm:
        return verdict.damage(
            self.damage(rolled), table, location=self.location, outstanding=self.outstanding
        )

    def working(self, faces: Sequence[int]) -> str:
        terms = ["+".join(map(str, faces))] if faces else []
        terms += [f"{self.stopped} stopped"] if self.stopped else []
        text = " + ".join(terms)
        if self.doubled:
            text = f"({text}) " + " ".join(f"×{n} {why}" for why, n in self.doubled.items())
        return f"{text} damage" if text.isdigit() else f"{text} = {self.damage(sum(faces))}"


class Salvo(NamedTuple):
    faces: list[int]
    hits: list[str]  # `hit` or `outstanding`, in the order rolled
    verdict: Verdict

    @property
    def summary(self) -> str:
        if self.faces[1:]:
            return plural(len(self.hits), "hit") if self.hits else "no hits"
        return self.hits[0] if self.hits else "miss"

    def __str__(self) -> str:
        return f"Rolled {', '.join(map(str, self.faces))}: {self.summary}."


def _quality(volley: Volley, book: Tables, face: int) -> str:
    return "outstanding" if volley.target - face >= book.margin else "hit"


def plainly(volley: Volley, book: Tables, face: int) -> str:
    """What one die comes to, if no trait has a say."""
    hit = strikes(volley.target, volley.misses_from, face)
    return _quality(volley, book, face) if hit else "miss"


def roll_volley(
    fight: Firefight,
    volley: Volley,
    victim: Character,
    prompt: Asking,
    attempt: Attempt,
    table: Table,
) -> Salvo:
    """To traits it is one roll, which is as good as its best die."""
    target, meddled = volley.target, attempt.meddles()

    def rolled(faces: list[int]) -> Rolled:
        return Rolled(strikes(target, volley.misses_from, best := min(faces)), best, target - best)

    name = partial(_quality, volley, fight.book)

    def judge(face: int) -> str:
        hit = attempt.foresee(rolled([face])) if volley.dice == 1 else rolled([face]).success
        return name(face) if hit else "miss"

    throw = partial(
        table.dice, ROLL, volley.dice, prompt, judge=judge, each=True, coarse=not meddled
    )
    if table.interactive and volley.dice == 1 and volley.bullet.dice <= _MOST_DICE_FORESEEN:
        throw = partial(
            throw, stakes=Stakes(victim.name, partial(_fate, fight, volley, victim, attempt))
        )
    faces, verdict = attempt.roll(throw, rolled, table)
    hits = [name(face) for face in faces if strikes(target, volley.misses_from, face)] or ["hit"]
    return Salvo(faces, hits if verdict.success else [], verdict)


def _locate(victim: Character, count: int, table: Table) -> list[Location]:
    body = victim.book.bodies[victim.body]
    names: dict[str, int] = {location: face for face, location in enumerate(body, 1)}
    where, roller = partial(_where, victim), table.rolls_against(table.acting, victim)
    faces = table.dice(LOCATION, count, where, sides=len(body), names=names, by=roller)
    return [body[face - 1] for face in faces]


def _where(victim: Character) -> Prompt:
    faces = Roll(
        1,
        len(victim.book.bodies[victim.body]),
        judge=lambda face: brief(victim.book.bodies[victim.body][face - 1]),
    )
    legend = ", ".join(f"{band.faces} {band.outcome}" for band in bands(faces))
    return Prompt(f"Where is {victim.name} hit? {legend}")


def suffer(
    fight: Firefight, victim: Character, damage: int, table: Table, *, melee: bool = False
) -> None:
    """Damage that is no bullet's, and so is neither stopped nor doubled."""
    if damage:
        wound(fight, victim, _locate(victim, 1, table)[0], damage, table, melee=melee)


def _place(
    bullet: Bullet, band: str, results: list[str], victim: Character, table: Table
) -> list[Hit]:
    hits = []
    for result, location in zip(results, _locate(victim, len(results), table), strict=True):
        stopped = bullet.stopped_by(victim.armour_at(location))
        doubled = {band: bullet.times} if bullet.times > 1 else {}
        if result == "outstanding":
            doubled[result] = victim.book.fire.outstanding_damage
        hits.append(Hit(location, bullet.dice - stopped, stopped, doubled, result == "outstanding"))
    return hits


def land(
    fight: Firefight,
    volley: Volley,
    rolled: Salvo,
    victim: Character,
    table: Table,
    by: Character | None,
) -> None:
    hits = _place(volley.bullet, volley.band, rolled.hits, victim, table) if rolled.hits else []
    total = _wound_with(fight, hits, victim, rolled.verdict, table, by)
    table.record(
        outcome="hit" if hits else "miss",
        target=volley.target,
        band=volley.band,
        dice=volley.dice,
        hits=len(hits),
        damage=total,
    )


def hit_once(
    fight: Firefight,
    weapon: Weapon,
    victim: Character,
    verdict: Verdict,
    table: Table,
    by: Character,
) -> int:
    """With a blade, or a shell that has landed. Gives the damage."""
    hits = _place(weapon.blow(fight.book), "", ["hit"], victim, table)
    return _wound_with(fight, hits, victim, verdict, table, by, melee=weapon.melee)


def _wound_with(
    fight: Firefight,
    hits: list[Hit],
    victim: Character,
    verdict: Verdict,
    table: Table,
    by: Character | None,
    *,
    melee: bool = False,
) -> int:
    """All the locations were one roll, and all the damage is one."""
    if not hits:
        return 0
    prompt = _damage_prompt(victim, hits) if table.logging else ""
    roller = table.rolls_against(table.acting, victim)
    dice = iter(table.dice(DAMAGE, sum([hit.dice for hit in hits]), prompt, by=roller))
    total = 0
    for hit in hits:
        faces = list(islice(dice, hit.dice))
        damage, working = hit.harm(sum(faces), verdict, table)
        total += damage
        if table.logging:
            _report_hit(victim, hit, faces, working, table)
            table.score(by, victim, damage)
        wound(fight, victim, hit.location, damage, table, melee=melee)
    if hits[1:] and table.logging:  # a long burst scrolls its worst news off a small screen
        report(table, victim, f"  In all, {victim.name} takes {total}{_left(victim)}.", tone="bad")
    return total


def _report_hit(victim: Character, hit: Hit, faces: list[int], more: str, table: Table) -> None:
    report(table, victim, f"  Hit in the {spoken(hit.location)}: {hit.working(faces)}{more}.")


def _left(victim: Character) -> str:
    if victim.dead or victim.unconscious:
        return f", and is {'dead' if victim.dead else 'unconscious'}"
    return f" (worst wound: {victim.worst})"


def _damage_prompt(victim: Character, hits: list[Hit]) -> str:
    through = [hit for hit in hits if hit.dice]
    each = ", ".join(f"{spoken(hit.location)} {hit.dice}d6" for hit in through)
    if len(through) > 4:
        each = "+".join(str(hit.dice) for hit in through) + " dice, hit by hit"
    return f"Damage to {victim.name}: {each}"


def _fate(
    fight: Firefight, volley: Volley, victim: Character, attempt: Attempt, table: Table
) -> str:
    """How one bullet leaves a copy of the victim. Only the damage dice's total matters."""
    copy = clone(victim)
    rolled = roll_volley(fight, volley, copy, "", attempt, table)
    if not rolled.hits:
        return ""
    [hit] = _place(volley.bullet, volley.band, rolled.hits, copy, table)
    total = hit.dice + table.draw(list(totals(hit.dice, 6).values()))
    wound(fight, copy, hit.location, hit.harm(total, rolled.verdict, table).amount, table)
    return "dead" if copy.dead else "hurt" if copy.standing else "down"
