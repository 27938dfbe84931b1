"""Units that play themselves."""

from collections.abc import Iterable
from typing import Annotated

from tracker.engine.commands import Arg, command
from tracker.engine.errors import ROUND_OVER, Malformed, Refusal, listed
from tracker.engine.naming import find_side
from tracker.engine.questions import Choice, keyed
from tracker.engine.ruleset import rules_of
from tracker.engine.running.arguments import side_choices
from tracker.engine.running.step import perform
from tracker.engine.state import AnyFight, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold

_MOST_STEPS = 50_000  # a tactic that never ends its turn must not hang the tracker


def _tactics(table: Table, actor: Unit | None) -> list[Choice]:
    return keyed(table.rules.tactics)


@command("auto", key="x")
def auto(
    fight: AnyFight,
    table: Table,
    actor: Unit | None,
    side: Annotated[str, Arg(choices=side_choices, free=True, rest=True)] = "",
    *,
    tactic: Annotated[str, Arg(choices=_tactics)] = "",
    steps: Annotated[int | None, Arg(low=1, high=_MOST_STEPS)] = None,
) -> None:
    """Let the active unit take its turn, or a side play until someone else must act.

    With `steps`, it stops after so many moves, attacks and the like.
    """
    rules = rules_of(table)
    if not tactic:
        side, tactic = _side_and_tactic(fight, side, rules.tactics)
    sides = [find_side(fight, side)] if side else [actor.side] if actor else fight.sides
    unit = rules.due(fight, sides)
    if actor and unit is not actor:
        rules.claim_turn(fight, actor, table)
        unit = actor
    if unit is None:
        raise Malformed(ROUND_OVER if fight.round_over else _nobody_due(fight, sides, table))
    # A key that is held down must not run on through empty rounds. A script may want to.
    watched = table.interactive and not table.forced
    if table.interactive:
        table.require(_opposed(unit, table), f"Nobody is left to fight {unit.side}.")
    table.autopilot, table.guided = {unit.side: tactic}, False
    mapped, before = table.interactive and rules.map(fight, None), None
    for done in range(1, _MOST_STEPS + 1):
        order = rules.tactics[table.tactic(unit) or ""](fight, unit)
        if mapped and order.verb == "next" and unit is not before:
            table.say(f"{unit.name} has no attack, and no clear way to one.", tone="quiet")
        perform(order, table)
        before, table.short_of_it = unit, {"steps": done}
        if done == steps or (watched and not _opposed(unit, table)):
            return
        due = rules.due(fight, [unit.side])
        if due is None or not (side or (due is unit and not table.turns_ended)):
            return
        unit = due
    raise Refusal(f"{unit.name}'s tactic does not come to an end. Play this turn by hand.")


def _opposed(unit: Unit, table: Table) -> bool:
    return rules_of(table).victor(table.fight) not in ("", unit.side)


def _side_and_tactic(fight: AnyFight, words: str, tactics: Iterable[str]) -> tuple[str, str]:
    """`auto cautious` and `auto guards cautious` need no `tactic=`."""
    side, _, last = words.rpartition(" ")
    tactic = next((each for each in tactics if fold(each) == fold(last)), "")
    return (side, tactic) if tactic and fold(words) not in map(fold, fight.sides) else (words, "")


def _nobody_due(fight: AnyFight, sides: list[str], table: Table) -> str:
    due: Unit | None = rules_of(table).due(fight, fight.sides)
    if due is None:
        return "Nobody is due to act."
    return f"{due.name} of {due.side} is due to act, not {listed(sides, 'or')}."


def play_step(unit: Unit, table: Table) -> None:
    """One command, chosen by the tactic that the table has for this unit."""
    tactic = table.rules.tactics[table.tactic(unit) or ""]
    perform(tactic(table.fight, unit), table)
