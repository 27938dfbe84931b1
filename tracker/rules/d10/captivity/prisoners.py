"""What a captor may do with a prisoner, and how it gets away."""

from typing import Annotated

from tracker.engine.arithmetic import Sum
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.engine.text import plural
from tracker.rules.d10.captivity.surrender import conscript, release
from tracker.rules.d10.damage import wounds
from tracker.rules.d10.points import op
from tracker.rules.d10.position import placing, ranges
from tracker.rules.d10.rolls import D10, ROLL, Result, report, report_roll, roll_under
from tracker.rules.d10.skills import best_degree
from tracker.rules.d10.state import Fighter, Skirmish

REFUSE = Ask("refuse", "whether the prisoner refuses to fight", players=True)
MORALE = Ask("morale", "the prisoner's roll to refuse", sides=D10, players=True)
REGAIN = Ask("regain", "the d10 of OP that an escaping prisoner regains", sides=D10, players=True)
REVOLT = Ask("revolt", "a pressed unit's recon roll when it is suppressed", sides=D10, players=True)


def _held(unit: Fighter) -> bool:
    return unit.custody == "prisoner" and unit.hp > 0


def _prisoners(table: Table, actor: Fighter | None) -> list[Fighter]:
    return [each for each in table.fight.units.values() if _held(each)]


def _first_prisoner(table: Table, actor: Fighter | None) -> Fighter:
    if not (found := _prisoners(table, actor)):
        raise Malformed("Nobody is a prisoner.")
    return found[0]


def _any_prisoner(fight: Skirmish, unit: Fighter) -> bool:
    return any(map(_held, fight.units.values()))


@command(
    "press",
    key="kp",
    label="press prisoner",
    asks=(ROLL, REFUSE, MORALE, REGAIN),
    available=_any_prisoner,
)
def press(
    fight: Skirmish,
    table: Table,
    actor: Fighter | None,
    prisoner: Annotated[
        Fighter, Arg("Force which prisoner to fight?", choices=_prisoners, default=_first_prisoner)
    ],
) -> None:
    """Force a prisoner to fight for its captor. Its recon roll may see the betrayal coming."""
    if not _held(prisoner):
        raise Malformed(f"{prisoner.name} is {'not a prisoner' if prisoner.hp else 'out'}.")
    captor = _keeper(fight, actor, prisoner, table)
    table.announce(
        f"{captor.name} presses {prisoner.name} to fight.", captor, prisoner, tone="warn"
    )
    _record_betrayal(fight, captor, prisoner, table)
    prisoner.captor = captor.id
    result = _watch_for_a_chance(fight, prisoner, ROLL, table)
    result.record(table)
    if result.success:
        return
    if _refuses(fight, prisoner, table):
        _condemn(prisoner, "refuses", table)
    else:
        table.announce(f"  {prisoner.name} now fights for {captor.side}.", prisoner, tone="warn")
        conscript(fight, prisoner, captor)


def _record_betrayal(fight: Skirmish, captor: Fighter, prisoner: Fighter, table: Table) -> None:
    """On each unit of the side, so that it goes with them to later fights."""
    for unit in (captor, *fight.allies(captor)):
        if not unit.custody and prisoner.name not in unit.betrayals:
            unit.betrayals.append(prisoner.name)
    report(table, captor, f"  The betrayal is recorded against {captor.side}.")


def _keeper(fight: Skirmish, actor: Fighter | None, prisoner: Fighter, table: Table) -> Fighter:
    """Whoever is named; or else the captor, or failing that another of the captor's side."""
    captor, home = fight.units.get(prisoner.captor), prisoner.own_side or prisoner.side
    guards = [each for each in fight.units.values() if each.side != home and not each.custody]
    if captor:
        guards = [each for each in (captor, *guards) if each.side == captor.side]
    keeper = actor or next((each for each in guards if each.standing), captor)
    if keeper is None or keeper.side == home:
        raise Malformed(f"Name one of {prisoner.name}'s captors first, as in 'NAME: ...'.")
    table.require(keeper.standing, keeper.absence)
    holds = captor is None or captor.side == keeper.side
    table.require(holds, f"{prisoner.name} is not a prisoner of {keeper.side}.")
    return keeper


def _refuses(fight: Skirmish, unit: Fighter, table: Table) -> bool:
    if not table.confirm(REFUSE, f"Does {unit.name} refuse to fight?", False, by=unit):
        return False
    if not fight.options.prisoner_morale:
        return True
    level = Sum(best_degree(unit), f"{best_degree(unit)}°").extend(unit.modifiers)
    result = roll_under(table, MORALE, unit, level, "finds the nerve to refuse")
    report_roll(table, unit, f"  {unit.name}'s morale", result)
    return result.success


def revolt(fight: Skirmish, unit: Fighter, table: Table) -> None:
    """A pressed unit has been newly suppressed."""
    if not _watch_for_a_chance(fight, unit, REVOLT, table).success:
        _condemn(unit, "fails to revolt", table)


def _condemn(unit: Fighter, deed: str, table: Table) -> None:
    unit.defiant = True
    text = f"  {unit.name} {deed}, and may be executed"
    table.say(f"{text} (:execute {unit.key}).", tone="warn", public=f"{text}.", about=[unit])


def _watch_for_a_chance(fight: Skirmish, unit: Fighter, ask: Ask, table: Table) -> Result:
    """An unmodified recon roll, whose success is an escape."""
    result = roll_under(table, ask, unit, Sum(unit.recon, f"recon {unit.recon}"), "seeks a way out")
    report_roll(table, unit, f"  {unit.name} seeks a way out", result)
    if result.success:
        _escape(fight, unit, result.face, table)
    return result


def _escape(fight: Skirmish, unit: Fighter, span: int, table: Table) -> None:
    captor = fight.units.get(unit.captor)
    release(fight, unit)
    away = ""
    if captor and captor.side != unit.side:
        placing.flee(fight, unit, captor, span)
        away = f", {plural(ranges.distance(fight, unit, captor), 'hex', 'hexes')} from its captor"
    table.announce(f"  {unit.name} escapes{away}.", unit, tone="good")
    if unit.forfeited_op:
        prompt = f"{unit.name} regains a d10 of the {unit.forfeited_op} OP that it lost"
        face = table.die(REGAIN, prompt, by=unit, open=True)
        regained, unit.forfeited_op = min(face, unit.forfeited_op), 0
        op.gain(unit, regained)
        report(table, unit, f"  {unit.name} rolls {face}, and regains {regained} OP.")


def _condemned(table: Table, actor: Fighter | None) -> list[Fighter]:
    return [each for each in table.fight.units.values() if each.defiant and each.hp]


@command("execute")
def execute(
    fight: Skirmish,
    table: Table,
    actor: Fighter | None,
    prisoner: Annotated[Fighter, Arg("Execute whom?", choices=_condemned)],
) -> None:
    """Kill a prisoner that has refused to fight, or a pressed unit that has failed to revolt."""
    if not prisoner.custody or not prisoner.hp:
        raise Malformed(f"{prisoner.name} is {'not a prisoner' if prisoner.hp else 'out'}.")
    captor = _keeper(fight, actor, prisoner, table)
    table.require(prisoner.defiant, f"{prisoner.name} has neither refused nor tried to revolt.")
    table.announce(f"{captor.name} executes {prisoner.name}.", captor, prisoner, tone="bad")
    prisoner.hp, prisoner.defiant = 0, False
    wounds.fall(fight, prisoner)
