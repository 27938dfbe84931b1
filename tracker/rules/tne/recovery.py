"""After the wound: waking, bleeding out, first aid and healing."""

from typing import Annotated

from tracker.engine.bookkeeping.clock import DAY
from tracker.engine.commands import Arg, Players, command
from tracker.engine.dice import read_face
from tracker.engine.questions import ROLL_ONE, Choice
from tracker.engine.table import Table
from tracker.engine.text import match_word
from tracker.rules.tne.actions import WHO, one_of, report
from tracker.rules.tne.character import Character, Level, spoken
from tracker.rules.tne.combat.hits import LOCATION
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tables import Location
from tracker.rules.tne.tasks import ROLL
from tracker.rules.tne.wounds import endures, kill

Patient = Annotated[Character | None, Arg(metavar="UNIT")]


def may_wake(fight: Firefight, unit: Character) -> bool:
    return unit.unconscious and not unit.dead and unit.tried_waking != fight.round


@command("wake", key="w", asks=(WHO, ROLL), available=may_wake, players=Players())
def wake(fight: Firefight, table: Table, actor: Character | None, unit: Patient = None) -> None:
    """Let an unconscious unit try to wake, once a round and out of turn."""
    sleepers = [each for each in fight.units.values() if may_wake(fight, each)]
    unit = unit or actor or one_of(table, sleepers, "due a try at waking", "Who tries to wake?")
    table.require(not unit.dead, f"{unit.name} is dead.")
    table.require(unit.unconscious, f"{unit.name} is not unconscious.")
    table.require(unit.tried_waking != fight.round, f"{unit.name} has tried once this round.")
    unit.tried_waking = fight.round
    concussed = unit.level("head") >= Level.SERIOUS  # that is, over twice CON
    tried = endures(unit, ROLL, "tries to wake", table, "formidable" if concussed else "difficult")
    table.record(outcome=tried.outcome, target=tried.target.total)
    report(table, unit, f"{unit.name} tries to wake: {tried}")
    if tried.passed:
        unit.unconscious = False
        table.announce(f"  {unit.name} wakes.", unit, tone="good")


@command("stabilise", key="b", asks=(WHO,), available=lambda fight, unit: unit.bleeding > 0)
def stabilise(
    fight: Firefight, table: Table, actor: Character | None, unit: Patient = None
) -> None:
    """Stop a unit's bleeding. Roll whatever task you ask of the medic first."""
    if unit is None and actor and actor.bleeding:
        unit = actor
    bleeding = [each for each in fight.units.values() if each.bleeding]
    unit = unit or one_of(table, bleeding, "bleeding", "Stabilise whom?")
    table.require(unit.bleeding, f"{unit.name} is not bleeding.")
    unit.bleeding = 0
    table.announce(f"{unit.name} is stabilised.", unit, tone="good")


def bleed(fight: Firefight, table: Table) -> None:
    """A round passes."""
    for unit in fight.units.values():
        if unit.bleeding:
            unit.bleeding -= 1
            if not unit.bleeding:
                kill(unit, "bled to death", table)


def heal(unit: Character, amount: int, table: Table) -> None:
    """At the location named, or else from the most damaged down until the points are spent."""
    if unit.dead and not table.forced:
        table.say(f"{unit.name} is dead. Only a ruling, !heal, brings it back.", tone="warn")
        return
    if unit.dead:
        unit.dead = False
        table.announce(f"{unit.name} lives.", unit, tone="good")
    places = _to_heal(unit, table)
    if not (amount and any(location in unit.wounds for location in places)):
        table.say(f"{unit.name} is unchanged: there is nothing to heal.", tone="quiet")
        return
    for location in places:
        if healed := min(amount, before := unit.wounds.get(location, 0)):
            amount -= healed
            unit.wounds[location] -= healed
            where, level = f"{unit.name}'s {spoken(location)}", unit.level(location)
            text = f"{where} heals: {before} − {healed} = {before - healed}, {level}."
            report(table, unit, text, f"{where} is treated.", tone="good")
    unit.wounds = {location: damage for location, damage in unit.wounds.items() if damage}
    unit.broken = [location for location in unit.broken if location in unit.wounds]
    if unit.bleeding and unit.worst < Level.CRITICAL:
        unit.bleeding = 0
        table.announce(f"  {unit.name} stops bleeding.", unit, tone="good")


def _to_heal(unit: Character, table: Table) -> list[Location]:
    worst_first = sorted(unit.wounds, key=lambda location: -unit.wounds[location])
    if table.guided and worst_first[1:]:
        choices = [Choice(each, detail=str(unit.wounds[each])) for each in worst_first]
        choices.insert(0, Choice("worst", "the worst first"))
        named = table.choose(LOCATION, f"Heal {unit.name} where?", choices, "worst")
        return [each for each in worst_first if named in (each, "worst")]
    given = table.tape.face(LOCATION.key)
    if given is None or given == ROLL_ONE:
        return worst_first
    if given.isdigit():
        return [(body := unit.book.bodies[unit.body])[read_face(given, len(body)) - 1]]
    named = match_word("location", given, unit.locations, prefix=True)
    return [each for each in worst_first if each == named]


def rest_up(unit: Character, minutes: int, table: Table) -> None:
    """A day after the first scratch, the next is the first again. The source mends nothing."""
    table.require(not unit.bleeding, f"{unit.name} would bleed to death. Stabilise it first.")
    unit.since_scratch += minutes * unit.scratched
    if unit.since_scratch >= DAY:
        unit.scratched, unit.since_scratch = False, 0
        report(table, unit, f"  It is a day since {unit.name} was first scratched.")
