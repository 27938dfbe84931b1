"""What damage at a location does to a character."""

from functools import partial

from tracker.engine import moments
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.tne.actions import report
from tracker.rules.tne.character import Character, Level, spoken
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tables import Difficulty, Location
from tracker.rules.tne.tasks import Attempt, rolled, target_number

KILL = Ask("kill", "the auto-kill d20", sides=20)
STUN = Ask("stun", "the d6 added to a head hit", sides=6)
AWAKE = Ask("awake", "the d20 to stay conscious", sides=20, players=True)
BONES = Ask("bones", "the d20 against broken bones", sides=20, players=True)


def wound(
    fight: Firefight,
    unit: Character,
    location: Location,
    damage: int,
    table: Table,
    *,
    melee: bool = False,
) -> None:
    """One hit, after armour and doubling. Only fire can auto-kill."""
    if not damage:
        return
    initiative = unit.initiative_now if table.logging else 0  # only to tell what it has lost
    unit.wounds[location] = unit.wounds.get(location, 0) + damage
    if unit.dead:
        return
    level = unit.level(location)
    if table.logging:
        _report_level(unit, location, initiative, table)
    if location == "head" and level == Level.CRITICAL:
        kill(unit, "a critical head wound", table)
    elif fight.options.auto_kill and fight.book.locations[location].vital and not melee:
        _auto_kill(unit, location, damage, table)
    if unit.dead:
        return

    if level == Level.CRITICAL:
        knock_out(unit, "a critical wound", table)
        _bleed(unit, table)
    elif location == "head" and level == Level.SERIOUS:
        knock_out(unit, "a serious head wound", table)
    elif location == "head":
        _stun(unit, damage, table)
    elif level == Level.SERIOUS:
        _stay_awake(unit, table)
    if level >= Level.SERIOUS:
        _spare_bones(unit, location, table)
    elif level == Level.SCRATCH and not unit.scratched:
        _first_scratch(unit, table)
    if initiative and not (unit.initiative_now or unit.unconscious):
        table.announce(f"  {unit.name} can no longer act.", unit, tone="bad")


def _report_level(unit: Character, location: Location, initiative: int, table: Table) -> None:
    level, where = unit.level(location), f"  {unit.name}'s {spoken(location)}"
    text = f"{where} has {unit.wounds[location]} against Base {unit.base(location)}: {level}."
    if unit.initiative_now != initiative:
        text += f" Initiative {initiative} → {unit.initiative_now}."
    report(table, unit, text, f"{where} is hit: {level}.", tone="bad")


def _auto_kill(unit: Character, location: Location, damage: int, table: Table) -> None:
    def judge(face: int) -> str:
        return "dead" if face <= damage else "lives"

    if judge(20) == "dead":
        kill(unit, f"auto-kill is certain at {damage} damage", table)
        return
    prompt = f"Auto-kill: a {location} hit of {damage} kills {unit.name} on {damage} or less"
    face = table.die(KILL, prompt, judge=judge, coarse=True, by=unit)
    if judge(face) == "dead":
        kill(unit, f"auto-kill rolled {face} against {damage} damage", table)
    else:
        report(table, unit, f"  {unit.name} lives: auto-kill rolled {face}, over {damage} damage.")


def _stun(unit: Character, damage: int, table: Table) -> None:
    def judge(face: int) -> str:
        return "out" if damage + face > unit.con else "awake"

    if unit.unconscious or judge(6) == "awake":
        return
    if judge(1) == "out":
        knock_out(unit, f"{damage} to the head + any d6 is over CON {unit.con}", table)
        return
    prompt = f"{unit.name} is knocked out if {damage} + d6 is over CON {unit.con}"
    face = table.die(STUN, prompt, judge=judge, coarse=True)
    working = f"{damage} to the head + {face} = {damage + face} against CON {unit.con}"
    if judge(face) == "out":
        knock_out(unit, working, table)
    else:
        report(table, unit, f"  {unit.name} stays conscious: {working}.")


def endures(
    unit: Character, ask: Ask, aim: str, table: Table, difficulty: Difficulty = "difficult"
) -> Attempt:
    """A task on CON, in which the margin does not matter."""
    check = moments.check(table, unit, "con")
    target = target_number("CON", unit.con, difficulty, unit.book).extend(unit.modifiers)
    verdict_on = partial(rolled, target.extend(check.terms).total)

    def judge(face: int) -> str:
        return "success" if check.foresee(verdict_on(face)) else "failure"

    prompt, coarse = f"{unit.name} {aim}: {target}" if table.logging else "", not check.meddles()
    face, verdict = check.roll(
        partial(table.die, ask, prompt, judge=judge, coarse=coarse, by=unit), verdict_on, table
    )
    return Attempt(target, face, "success" if verdict.success else "failure")


def _stay_awake(unit: Character, table: Table) -> None:
    if unit.unconscious:
        return
    tried = endures(unit, AWAKE, "tries to stay conscious", table)
    if tried.passed:
        report(table, unit, f"  {unit.name} stays conscious: {tried.working}.")
    else:
        knock_out(unit, tried.working, table)


def _spare_bones(unit: Character, location: Location, table: Table) -> None:
    if location in unit.broken:
        return
    tried = endures(unit, BONES, f"risks a bone in the {spoken(location)}", table)
    if tried.passed:
        report(table, unit, f"  {unit.name} breaks no bone: {tried.working}.")
    else:
        unit.broken.append(location)
        text = f"  {unit.name} breaks a bone in the {spoken(location)}: {tried.working}."
        report(table, unit, text, tone="bad")


def _first_scratch(unit: Character, table: Table) -> None:
    unit.scratched, unit.flinching, unit.since_scratch = True, True, 0
    text = f"  The day's first scratch costs {unit.name} the next action."
    report(table, unit, text, tone="warn")


def knock_out(unit: Character, why: str, table: Table) -> None:
    if not unit.unconscious:
        unit.unconscious, unit.aiming = True, False
        fate = f"  {unit.name} is unconscious"
        report(table, unit, f"{fate}: {why}.", f"{fate}.", tone="bad")


def _bleed(unit: Character, table: Table) -> None:
    if not unit.bleeding:
        unit.bleeding = unit.book.bleeding_rounds
        fate = f"  {unit.name} is bleeding"
        text = f"{fate}: dead in {clock(unit)} unless stabilised."
        report(table, unit, text, f"{fate}.", tone="bad")


def kill(unit: Character, why: str, table: Table) -> None:
    unit.dead, unit.bleeding = True, 0
    report(table, unit, f"  {unit.name} is dead: {why}.", f"  {unit.name} is dead.", tone="bad")


def clock(unit: Character) -> str:
    minutes, seconds = divmod(unit.bleeding * unit.book.round_seconds, 60)
    return f"{minutes}:{seconds:02}"
