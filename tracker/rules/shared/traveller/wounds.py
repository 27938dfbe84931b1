"""Wounds come off STR, DEX and END."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Protocol, cast

from tracker.engine.dice import Dice
from tracker.engine.errors import Malformed, listed
from tracker.engine.moments import Verdict
from tracker.engine.questions import Ask, Choice, Told
from tracker.engine.state import Unit
from tracker.engine.table import Table
from tracker.engine.text import plural, signed
from tracker.rules.shared.traveller.character import AnyTravellerFight, Body, Character
from tracker.rules.shared.traveller.notation import PHYSICAL, read_physical
from tracker.rules.shared.traveller.weapons import spelled

DAMAGE = Ask("damage", "the damage dice", players=True)
BLOOD = Ask(
    "blood", "first blood's d6: 1–2 STR, 3–4 DEX, 5–6 END", sides=6, named=True, players=True
)
SPREAD = Ask("spread", "where the victim puts each die", players=True)
_MOST_WEIGHED = 6  # dice, whose every placing is tried
_PLACE = Ask("place", "the stat that a player gives one die to", players=True)
ON = Ask("on", "the stat that takes it, or one for each die")
WOUND_ASKS = (ON, BLOOD, SPREAD)
_BLOOD_FACES = dict(zip(PHYSICAL, (1, 3, 5), strict=True))
TIES = ("END", "STR", "DEX")  # among equal stats, the earlier is taken


class Aftermath(Protocol):
    def health_changed(
        self, fight: AnyTravellerFight, unit: Character, before: Body, wound: int, table: Table
    ) -> None: ...


@lru_cache(maxsize=4096)
def highest(body: Body) -> str:
    return max(TIES, key=body.of)


@lru_cache(maxsize=16_384)
def take(body: Body, points: int, stat: str | None = None) -> Body:
    """Points go on a stat, or else the highest. What it cannot take overflows to the highest."""
    while points and any(body):
        stat = stat or highest(body)
        taken = min(points, body.of(stat))
        body, points, stat = body.plus(stat, -taken), points - taken, None
    return body


def modified(face: int, modifier: int) -> tuple[int, int]:
    """A die's points with the weapon's modifier, and what is left of a minus for the next die."""
    return max(0, face + modifier), min(0, face + modifier)


def points_of(faces: Sequence[int], modifier: int) -> list[int]:
    if modifier >= 0:
        return [faces[0] + modifier, *faces[1:]]
    points = []
    for face in faces:
        worth, modifier = modified(face, modifier)
        points.append(worth)
    return points


def roll_wound(
    unit: Character,
    dice: Dice,
    on: Sequence[str],
    verdict: Verdict,
    table: Table,
    by: Character | None = None,
) -> int:
    """Roll damage and inflict it. Returns the points."""
    prompt = f"Damage to {unit.name} ({unit.body}): {spelled(dice)}" if table.logging else ""
    told = (
        Told(f"Damage to {unit.name}: {spelled(dice)}", about=[unit]) if table.logging else Told()
    )
    roller = table.rolls_against(by, unit)
    faces = table.dice(DAMAGE, dice.number, prompt, sides=dice.sides, by=roller, told=told)
    harm = verdict.damage(total := max(0, sum(faces) + dice.plus), table)
    points = points_of(faces, harm.amount - sum(faces) if harm.working else dice.plus)
    lead = ""
    if table.logging:
        working = "+".join(map(str, faces)) + (f" {signed(dice.plus)}" if dice.plus else "")
        shown = (working if working == str(total) else f"{working} = {total}") + harm.working
        lead = f"  {unit.name} takes {shown}"
        table.score(by, unit, sum(points))
    wound(unit, points, on, table, lead, roller)
    return sum(points)


def wound(
    unit: Character,
    points: list[int],
    on: Sequence[str],
    table: Table,
    lead: str,
    roller: Unit | None = None,
) -> None:
    """One wound, die by die. `on` names one stat for all of it, or one for each die."""
    if not any(points):
        table.say(f"{lead}: no harm done.", tone="quiet")
        return
    before = unit.body
    if unit.hurt:
        places = on or (() if table.unattended else _ask_places(unit, points, table))
        unit.body = _placed(before, points, places)[0]
    else:
        stat, rolled = (on[0], "") if on else _first_blood(unit, roller or table.acting, table)
        unit.body = take(before, sum(points), stat)
        lead += f", first blood{rolled}"
    table.narrate(_narrate, unit, before, sum(points), lead, table)
    follow(unit, before, table, sum(points))


def _narrate(unit: Character, before: Body, points: int, lead: str, table: Table) -> None:
    lost = changes(before, unit.body)
    public, own = f"  {unit.name} is hurt.", f"  {unit.name} takes {points}: {lost}."
    table.say(f"{lead}: {lost}.", tone="bad", public=public, own=own, about=[unit])


def _placed(body: Body, points: list[int], places: Sequence[str]) -> tuple[Body, list[str]]:
    """The body after these dice, and where each went. Those with no place take the highest."""
    went = list(places) * len(points) if len(places) == 1 else list(places)
    for index, each in enumerate(points):
        if index == len(went):
            went.append(highest(body))
        body = take(body, each, went[index])
    return body, went


def _first_blood(unit: Character, roller: Unit | None, table: Table) -> tuple[str, str]:
    """The stat, and the die as the log shows it."""
    prompt = f"First blood on {unit.name}: a d6 for the stat"
    face = table.die(
        BLOOD, prompt, judge=_bloodied, coarse=True, names=_BLOOD_FACES, by=roller, open=True
    )
    return _bloodied(face), f" (d6 {face})"


def _bloodied(face: int) -> str:
    return PHYSICAL[(face - 1) // 2]


def _ask_places(unit: Character, points: list[int], table: Table) -> Sequence[str]:
    fight, body = cast(AnyTravellerFight, table.fight), unit.body
    placing = fight.options.placing
    asked = placing == "everyone" or (placing == "players" and unit.side == fight.players)
    default = ",".join(_placed(body, points, ())[1])
    if not asked or body.count(0) > 1 or sum(points) >= sum(body):  # there is no choice to make
        return read_places(table.tape.answer(SPREAD.key) or default, len(points))
    if table.interactive and not table.tactic(unit):
        default = ",".join(_safest(body, points))
    if unit.id in table.seated and points[1:]:
        typed = table.tape.answer(SPREAD.key)
        return read_places(typed, len(points)) if typed else _one_by_one(unit, points, table)
    prompt = f"{unit.name} ({body}) takes {listed(map(str, points))}."
    if len(points) == 1:
        return [table.choose(SPREAD, f"{prompt} On which stat?", _stats(body), default, by=unit)]
    answer = table.text(SPREAD, f"{prompt} On which stats? (or initials)", default, by=unit)
    return read_places(answer, len(points))


def _safest(body: Body, points: list[int]) -> list[str]:
    """What Enter offers: the highest stats, unless another way leaves fewer of them at 0."""
    others = product(PHYSICAL, repeat=len(points)) if len(points) <= _MOST_WEIGHED else ()
    ways = (_placed(body, points, each) for each in ((), *others))
    return min(ways, key=lambda way: way[0].count(0))[1]


def _stats(body: Body) -> list[Choice]:
    return [Choice(stat, key=stat[0].lower(), enabled=body.of(stat) > 0) for stat in PHYSICAL]


def _one_by_one(unit: Character, points: list[int], table: Table) -> list[str]:
    """On a phone, a tap for each die is quicker than typing."""
    body, places = unit.body, []
    for index, each in enumerate(points):
        stat, later = _safest(body, points[index:])[0], listed(map(str, points[index + 1 :]))
        if each and body.count(0) < 2:
            prompt = f"{unit.name} ({body}) takes {each}{f', then {later}' * bool(later)}."
            stat = table.choose(_PLACE, f"{prompt} On which stat?", _stats(body), stat, by=unit)
        body = take(body, each, stat)
        places.append(stat)
    return places


def named_places(table: Table, dice: int) -> list[str]:
    """What `on=` says, for a wound that is no attack's."""
    return read_places(table.tape.answer(ON.key) or "", dice)


def read_places(text: str, dice: int) -> list[str]:
    places = read_physical(text)
    if len(places) > dice:
        each = f", or one for each of the {dice} dice" if dice > 1 else ""
        raise Malformed(f"That is {plural(len(places), 'stat')}. Name one{each}.")
    return places


def changes(before: Body, after: Body) -> str:
    pairs = zip(PHYSICAL, before, after, strict=True)
    moved = [f"{stat} {old} → {new}" for stat, old, new in pairs if old != new]
    return ", ".join(moved) or "no change"


def follow(unit: Character, before: Body, table: Table, wound: int = 0) -> None:
    """After any change to a unit's stats, the game's own effects."""
    fight = cast(AnyTravellerFight, table.fight)
    cast(Aftermath, table.rules).health_changed(fight, unit, before, wound, table)


def report_state(unit: Character, before: Body, table: Table, but: str = "") -> None:
    if table.logging and (state := unit.body.state) != before.state:
        text = f"  {unit.name} is {unit.body.words or 'conscious again'}{but}."
        table.announce(text, unit, tone="bad" if state else "good")
