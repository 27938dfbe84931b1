"""Recon: finding hidden units."""

from typing import Annotated

from tracker.engine.commands import Arg, Players, command
from tracker.engine.questions import Ask, Choice, keyed, reference, unit_choice
from tracker.engine.table import Table
from tracker.rules.d10.detection.sight import in_cover, knows_of, own_sight
from tracker.rules.d10.detection.survey import crowded
from tracker.rules.d10.points import ap
from tracker.rules.d10.rolls import ROLL
from tracker.rules.d10.skills import attempt, skill_level
from tracker.rules.d10.state import Exposure, Fighter, Skirmish
from tracker.rules.d10.turns import batches

_SOUGHT = Ask("sought", "whom a player looks for", players=True)


def _known(fight: Skirmish, unit: Fighter, target: Fighter) -> str:
    """One that the GM keeps `hidden` is there to be found, however little cover it has."""
    known = own_sight(fight, unit, target)
    return "hidden" if known == "revealed" and target.hidden else known


def _worth_seeking(fight: Skirmish, unit: Fighter) -> list[Fighter]:
    covered = (e for e in fight.enemies(unit) if e.standing and (in_cover(e) or e.hidden))
    return [each for each in covered if _known(fight, unit, each) not in ("revealed", "cloaked")]


def _quarry(table: Table, actor: Fighter) -> list[Choice]:
    fight = table.fight
    assert isinstance(fight, Skirmish)
    found = _worth_seeking(fight, actor)
    return [unit_choice(e, "" if e.hidden else own_sight(fight, actor, e)) for e in found]


def _first(table: Table, actor: Fighter) -> str | None:
    """What Enter answers. If no answer would do, the refusal comes in place of the question."""
    if table.author:
        return reference(_likeliest(table, actor))
    found = _quarry(table, actor)
    table.require(found, f"No enemy is concealed from {actor.name} or dark to it.")
    return found[0].value if found else None


def _likeliest(table: Table, actor: Fighter) -> Fighter:
    """A player cannot be told that there is nobody to find: then it is the seeker itself."""
    assert isinstance(table.fight, Skirmish)
    found = _worth_seeking(table.fight, actor)
    if known := [each for each in found if knows_of(actor.side, each)]:
        names = [*(each.name for each in known), "anyone else"]
        choices = keyed(Choice(str(index), name) for index, name in enumerate(names))
        index = int(table.choose(_SOUGHT, f"{actor.name} looks for whom?", choices, "0"))
        if known[index:]:
            return known[index]
    return next((each for each in found if not knows_of(actor.side, each)), actor)


def _can_pay(fight: Skirmish, unit: Fighter) -> bool:
    return unit.standing and unit.ap >= fight.book.cost["recon"]


def _can_recon(fight: Skirmish, unit: Fighter) -> bool:
    return _can_pay(fight, unit) and (crowded(fight) or bool(_worth_seeking(fight, unit)))


@command(
    "recon",
    key="r",
    turn=True,
    asks=(ROLL,),
    available=_can_recon,
    players=Players(offered=_can_pay),
)
def recon(
    fight: Skirmish,
    table: Table,
    actor: Fighter,
    target: Annotated[Fighter, Arg("{actor} looks for whom?", choices=_quarry, default=_first)],
    *,
    dm: int = 0,
) -> None:
    """Spend 1 AP to look for a concealed or dark unit. Success reveals it to this observer."""
    in_vain = bool(table.author) and target is actor
    known = "" if in_vain else _known(fight, actor, target)
    table.require(known != "cloaked", f"{target.name} is cloaked from {actor.name}.")
    table.require(known != "revealed", f"{actor.name} sees {target.name} already.")
    if ap.pay(fight, actor, "recon", fight.book.cost["recon"], table):
        moved = target.moved_in is not None and target.moved_in >= fight.round - 1
        level = skill_level(fight, actor, "recon").add(fight.book.moved_bonus * moved, "moved")
        name, own = "the enemy" if in_vain else target.name, f"{actor.name} seeks the enemy"
        result = attempt(table, actor, level, f"seeks {name}", dm, "recon", own)
        if success := result.success and not in_vain:
            table.unhide(target)
            target.exposures.append(Exposure(observer=actor.id))
        found = "found" if success else "nothing"
        # Its own side is not shown the level, which would tell it whether the target has moved.
        whom = name if success or knows_of(actor.side, target) else "the enemy"
        table.say(
            f"{actor.name} seeks {name}: {result}: {found}.",
            own=f"{actor.name} seeks {whom}. Rolled {result.face}: {found}.",
            about=[actor],
        )
    batches.end_batch(fight, actor, table)
