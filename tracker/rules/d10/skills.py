"""Skills: their levels as wounds leave them, and rolling one."""

from typing import Annotated

from tracker.engine.arithmetic import Sum
from tracker.engine.commands import Arg, Players, command
from tracker.engine.questions import Choice, dm_dials, keyed
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word
from tracker.rules.d10.rolls import ROLL, Result, roll_under
from tracker.rules.d10.state import Fighter, Skirmish, Tier


def skills_of(unit: Fighter) -> dict[str, int]:
    named = {"defence": unit.defence, "recon": unit.recon, "weapon": best_degree(unit)}
    return named | unit.skills


def best_degree(unit: Fighter) -> int:
    return max(each.degree for each in unit.carried)


def tier_of(unit: Fighter, skill: str) -> Tier:
    return next((tier for name, tier in unit.tiers.items() if fold(name) == fold(skill)), "primary")


def impairment(unit: Fighter, skill: str) -> int:
    """What wounds take off a secondary or tertiary skill."""
    tier = tier_of(unit, skill) if unit.tiers else "primary"
    return 0 if tier == "primary" else getattr(unit.hurts, tier)


def skill_level(fight: Skirmish, unit: Fighter, skill: str) -> Sum:
    rating = unit.defence if skill == "defence" else skills_of(unit).get(skill)
    rating = fight.book.unlisted_skill if rating is None else rating
    level = Sum(rating, f"{skill} {rating}").add(impairment(unit, skill), "wounds")
    if skill == "recon" and fight.suppressed(unit):
        level.add(fight.book.suppression.recon, "suppressed")
    return level.extend(unit.modifiers)


def attempt(
    table: Table, unit: Fighter, level: Sum, purpose: str, dm: int, check: str, own: str = ""
) -> Result:
    """The roll that a command is about, which the GM may make easier or harder."""
    dials = dm_dials(dm)
    level.add(dm, "mod")
    result = roll_under(table, ROLL, unit, level, purpose, check=check, dials=dials, own=own)
    result.record(table)
    return result


def _skills(table: Table, actor: Fighter) -> list[Choice]:
    return keyed(Choice(name, detail=str(level)) for name, level in skills_of(actor).items())


@command("check", key="t", label="task", asks=(ROLL,), away=True, players=Players("skill"))
def check(
    fight: Skirmish,
    table: Table,
    actor: Fighter,
    skill: Annotated[
        str, Arg("{actor} checks which skill?", choices=_skills, free=True, rest=True)
    ],
    *,
    dm: int = 0,
) -> None:
    """Roll a skill, at any time and at no cost. One that the unit does not list is at 5."""
    known = [name for name in skills_of(actor) if fold(name).startswith(fold(skill))]
    skill = match_word("skill", skill, known, prefix=True) if known else skill
    level, deed = skill_level(fight, actor, skill), f"{actor.name} checks"
    own = "" if actor.for_its_side(str(level)) else f"{deed} {skill}"
    result = attempt(table, actor, level, "checks", dm, skill, own)
    text = f"{deed}{'' if known else ' (unlisted)'} {result}: {result.outcome}."
    bare = f"{deed} {skill}. Rolled {result.face}: {result.outcome}."
    table.say(text, own=actor.for_its_side(text) or bare, about=[actor])
