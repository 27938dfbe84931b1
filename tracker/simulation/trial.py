"""One fight, played to its end by the tactics."""

import traceback
from pathlib import Path
from typing import Literal, NamedTuple

from tracker.engine import dice
from tracker.engine.errors import Refusal
from tracker.engine.order import Order
from tracker.engine.ruleset import rules_of
from tracker.engine.running import invariants
from tracker.engine.running.step import perform, settle
from tracker.engine.state import AnyFight
from tracker.engine.table import Table
from tracker.engine.verbs.auto import play_step
from tracker.simulation.origins import Origin
from tracker.simulation.variants import Variant

_STEPS_FOR_EACH_UNIT = 500  # in one round; far more than any rule set's points allow
_NEXT = Order("next")


class Plan(NamedTuple):
    origin: Origin
    variants: list[Variant]
    fights: int  # of each variant
    seed: int = 0
    round_limit: int = 100
    check: bool = False

    def seed_of(self, number: int) -> int:
        """The first fight takes the plan's own seed, so that any fight can be played alone."""
        return dice.draw(self.seed, number, 2**48) if number else self.seed


class Outcome(NamedTuple):
    end: Literal["win", "draw", "stalemate", "fault"]
    winner: str = ""
    rounds: int = 0
    down: frozenset[str] = frozenset()  # the units that were down as any round ended, by id
    fault: str = ""


class _Broken(Exception):
    """The fight cannot go on, through a mistake in the rule set."""


def play(plan: Plan, variant: Variant, seed: int) -> Outcome:
    try:
        fight = plan.origin.open(seed, variant.options)
        table = Table(plan.origin.rules, fight, logging=False)
        table.autopilot = dict.fromkeys(fight.sides, "") | variant.tactics
        return _fight_it_out(plan, fight, table)
    except _Broken as error:
        return Outcome("fault", fault=str(error))
    except Refusal as refusal:
        return Outcome("fault", fault=f"refusal: {refusal}")
    except Exception as error:  # whatever a rule set's bug raises, the other fights go on
        where = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(where.filename).name}, line {where.lineno}"
        return Outcome("fault", fault=f"crash: {error!r} in {place}")


def _fight_it_out(plan: Plan, fight: AnyFight, table: Table) -> Outcome:
    down: set[str] = set()
    everyone, rules = set(fight.units), rules_of(table)
    settle(table)  # now that the tactics are known, one may take the first turn from another
    _check(plan, table)
    for rounds in range(1, plan.round_limit + 1):
        if fight.round_over:
            perform(_NEXT, table)
            _check(plan, table)
        _play_round(plan, fight, table)
        standing = [unit for unit in fight.units.values() if rules.standing(fight, unit)]
        down |= everyone.difference([unit.id for unit in standing])
        if (victor := rules.victor(fight)) is not None:
            return Outcome("win" if victor else "draw", victor, rounds, frozenset(down))
        # Not every tactic looks for `hidden` units, so a side with no others is shown.
        if hiding := [unit for unit in standing if unit.hidden]:
            in_view = {unit.side for unit in standing if not unit.hidden}
            for unit in (each for each in hiding if each.side not in in_view):
                table.unhide(unit)
    return Outcome("stalemate", "", plan.round_limit, frozenset(down))


def _play_round(plan: Plan, fight: AnyFight, table: Table) -> None:
    due = rules_of(table).due
    for _ in range(_STEPS_FOR_EACH_UNIT * len(fight.units)):
        if fight.round_over:
            return
        unit = due(fight, table.autopilot)
        if unit is None:
            raise _Broken("deadlock: nobody is due to act, and the round is not over")
        play_step(unit, table)
        if plan.check:
            _check(plan, table)
    raise _Broken("deadlock: a round never ends")


def _check(plan: Plan, table: Table) -> None:
    if plan.check and (fault := next(invariants.faults(rules_of(table), table.fight), None)):
        raise _Broken(f"broken invariant: {fault}")
