"""Cloaks: a unit's own, and the natural ones that the GM gives."""

from typing import Annotated, Literal

from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed
from tracker.engine.naming import find_unit, named_exactly
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.engine.text import fold_name
from tracker.rules.d10.detection.concealment import close_exposures
from tracker.rules.d10.points import ap
from tracker.rules.d10.rolls import ROLL, report_roll
from tracker.rules.d10.skills import attempt, skill_level
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.rules.d10.turns import batches

_WHO = Ask("who", "the unit that cloaks")


def bank(fight: Skirmish, unit: Fighter) -> None:
    """For a unit cloaked from every enemy. A lowered cap takes nothing that is banked already."""
    cap, more = fight.options.cloak_cap, unit.banked_ap + fight.book.cloak_ap
    unit.banked_ap = more if cap is None else max(unit.banked_ap, min(cap, more))


def bar_to_cloaking(unit: Fighter) -> str:
    if not unit.can_cloak:
        return "has no cloak of its own"
    if unit.engaged:
        return "is in melee"
    if unit.cloaked:
        return "is cloaked already"
    return ""


def can_cloak(fight: Skirmish, unit: Fighter) -> bool:
    return batches.may_claim(fight, unit) and _has_a_cloak(fight, unit)


def _has_a_cloak(fight: Skirmish, unit: Fighter) -> bool:
    return unit.ap >= fight.book.cost["cloak"] and not bar_to_cloaking(unit)


@command(
    "cloak",
    key="kc",
    asks=(ROLL, _WHO),
    available=can_cloak,
    players=Players(turn=True, offered=_has_a_cloak),
)
def cloak(
    fight: Skirmish,
    table: Table,
    actor: Fighter | None,
    unit: Fighter | None = None,
    state: Literal["on", "off"] | None = None,
    *,
    from_: Annotated[str, Arg(metavar="UNIT|SIDE")] = "",
    dm: int = 0,
) -> None:
    """Cloak by a defence roll, for 1 AP. With `UNIT on|off`, give or lift a natural cloak."""
    if unit and state:
        _natural(fight, unit, state == "on", from_, table)
        return
    if from_:
        raise Malformed("from= is for a natural cloak, as in 'cloak NAME on from=SIDE'.")
    actor = actor or unit or fight.units.get(fight.active or "") or _ask_who(fight, table)
    batches.claim(fight, actor, table)
    bar = bar_to_cloaking(actor)
    table.require(not bar, f"{actor.name} {bar}.")
    if ap.pay(fight, actor, "cloak", fight.book.cost["cloak"], table):
        result = attempt(
            table, actor, skill_level(fight, actor, "defence"), "tries to cloak", dm, "cloak"
        )
        report_roll(table, actor, f"{actor.name} tries to cloak", result)
        if result.success:
            actor.cloaked = True
            close_exposures(fight, actor)
    batches.end_batch(fight, actor, table)


def _ask_who(fight: Skirmish, table: Table) -> Fighter:
    able = [each for each in fight.units.values() if can_cloak(fight, each)]
    if not able:
        raise Malformed("Nobody can cloak now. For a natural cloak: cloak NAME on.")
    return table.unit(_WHO, "Who cloaks?", able, None if able[1:] else able[0])


def _natural(fight: Skirmish, unit: Fighter, on: bool, whom: str, table: Table) -> None:
    if on and unit.engaged:
        raise Malformed(f"{unit.name} is in melee, where every unit is revealed.")
    if not whom:
        unit.cloaked, unit.sheltered = on, False
        unit.veiled_from_sides, unit.veiled_from_units = [], []
        if on:
            close_exposures(fight, unit)
    else:
        sides = {} if named_exactly(fight, whom) else {fold_name(s): s for s in fight.sides}
        observer = None if fold_name(whom) in sides else find_unit(fight, whom)
        side = observer.side if observer else sides[fold_name(whom)]
        (_veil if on else _unveil)(fight, unit, side, observer)
        whom = f" from {observer.name if observer else side}"
    table.say(f"{unit.name} is {'' if on else 'no longer '}cloaked{whom}.", tone="info")


def _veil(fight: Skirmish, unit: Fighter, side: str, observer: Fighter | None) -> None:
    veils, name = (
        (unit.veiled_from_units, observer.id) if observer else (unit.veiled_from_sides, side)
    )
    if name not in veils:
        veils.append(name)


def _unveil(fight: Skirmish, unit: Fighter, side: str, observer: Fighter | None) -> None:
    """A wider cloak is first broken into its parts, so that the others keep theirs."""
    if unit.cloaked or unit.sheltered:
        unit.cloaked = unit.sheltered = False
        unit.veiled_from_sides = [each for each in fight.sides if each != unit.side]
    members = [each.id for each in fight.units.values() if each.side == side]
    if side in unit.veiled_from_sides:
        unit.veiled_from_sides.remove(side)
        unit.veiled_from_units += members
    freed = {observer.id} if observer else set(members)
    unit.veiled_from_units = [e for e in dict.fromkeys(unit.veiled_from_units) if e not in freed]
