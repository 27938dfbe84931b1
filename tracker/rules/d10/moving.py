"""The move command, and the questions that it asks."""

from functools import partial
from typing import Annotated, Literal

from tracker.engine.commands import Arg, command
from tracker.engine.errors import Illegal, Malformed, listed
from tracker.engine.meanings import Place
from tracker.engine.naming import find_unit
from tracker.engine.questions import Ask, Choice
from tracker.engine.table import Table
from tracker.rules.d10 import ap, batches, hexes, placing
from tracker.rules.d10.movement import (
    CHANGES,
    Move,
    cost_of,
    enemies_in_view,
    plan_by_way,
    plan_mapped,
    plan_unmapped,
    price_of,
)
from tracker.rules.d10.reports import report
from tracker.rules.d10.state import Fighter, Skirmish

_WAY = Ask("way", "which way it moves: side, toward or away")
_HEX = Ask("hex", "the hex that it moves to")
_FOE = Ask("foe", "whose hex it enters")


def _preview(fight: Skirmish, unit: Fighter, place: Place) -> str:
    terrain = fight.terrain
    if not (0 <= place[0] < terrain.columns and 0 <= place[1] < terrain.rows):
        return "That is off the map."
    if hexes.number(place) == unit.hex:
        return "Point at a neighbouring hex to see its cost."
    move = plan_mapped(fight, unit, hexes.number(place))
    return move.objection or f"{_describe(unit, move)}: {_quote(fight, unit, move)}"


def _quote(fight: Skirmish, unit: Fighter, move: Move) -> str:
    price = price_of(fight, unit, move)
    return price.objection or f"{price}" + (f" now, {price.short} later" if price.short else "")


def _describe(unit: Fighter, move: Move) -> str:
    if unit.engaged:
        return "out of melee"
    if move.into_melee:
        return "into melee"
    if move.change:
        return "toward the enemy" if move.change < 0 else "away from the enemy"
    return "sideways"


def _ranges(fight: Skirmish, unit: Fighter) -> str:
    """A sentence on how far off the enemy is, for a fight with no map to show it."""
    if not (spans := enemies_in_view(fight, unit)):
        return ""
    span, nearest = spans[0]
    if not spans[1:]:
        return f" {nearest.name} is at range {span}."
    if span == spans[-1][0]:
        return f" {'All' if spans[2:] else 'Both'} enemies are at range {span}."
    return f" Enemies are at range {span} ({nearest.name}) to {spans[-1][0]}."


def _ask_way(fight: Skirmish, unit: Fighter, table: Table) -> str:
    choices = []
    for way in CHANGES:
        move = plan_unmapped(fight, unit, way, None)
        allowed = not (move.objection or price_of(fight, unit, move).objection)
        cost = _quote(fight, unit, move) if allowed else f"{cost_of(fight, unit, move)} AP"
        choices.append(Choice(way, f"{way} ({cost})", way[0], enabled=allowed))
    return table.choose(_WAY, f"{unit.name} moves which way?{_ranges(fight, unit)}", choices)


def _ask_whom(fight: Skirmish, unit: Fighter, table: Table) -> Fighter | None:
    """A move closes on every enemy, so whom matters only when it could end in melee."""
    spans = enemies_in_view(fight, unit)
    if len({each.hex for _, each in spans}) < 2 or spans[0][0] > 1:
        return None
    near = listed(each.name for span, each in spans if span == 1)
    prompt = f"{unit.name} moves toward whom? It would be melee with {near}."
    return table.unit(_FOE, prompt, [each for _, each in spans], spans[0][1])


def _plan(fight: Skirmish, unit: Fighter, way: str | None, where: str, table: Table) -> Move:
    if way == "to" or (fight.map and not way):
        if not fight.map:
            raise Malformed("This fight has no map. Move side, toward or away.")
        start, preview = hexes.place(unit.hex), partial(_preview, fight, unit)
        where = where or table.place(_HEX, f"{unit.name} moves where?", start, preview)
        return plan_mapped(fight, unit, fight.terrain.find(where))
    way = way or _ask_way(fight, unit, table)
    other = find_unit(fight, where) if where else None
    if fight.map:
        return plan_by_way(fight, unit, way, other)
    if way == "toward" and not other and table.guided:
        other = _ask_whom(fight, unit, table)
    return plan_unmapped(fight, unit, way, other)


def _bar_to_moving(fight: Skirmish, unit: Fighter) -> str:
    """Why it cannot pay for even the cheapest move."""
    cheapest = Move(None, 0, into_melee=fight.options.movement == "mp")
    return price_of(fight, unit, cheapest).objection


def _can_move(fight: Skirmish, unit: Fighter) -> bool:
    return unit.standing and not _bar_to_moving(fight, unit)


@command("move", key="m", turn=True, asks=(_WAY, _HEX, _FOE), available=_can_move)
def move(
    fight: Skirmish,
    table: Table,
    actor: Fighter,
    direction: Literal["side", "toward", "away", "to"] | None = None,
    where: Annotated[str, Arg(rest=True, metavar="UNIT|HEX")] = "",
) -> None:
    """Move one hex: sideways for 1 AP, toward or away for 2, and out of melee for 3."""
    if not (direction or table.forced) and (bar := _bar_to_moving(fight, actor)):
        raise Illegal(bar)  # before it is asked where
    plan = _plan(fight, actor, direction, where, table)
    table.require(not plan.objection, plan.objection)
    if paid := ap.pay(fight, actor, "move", cost_of(fight, actor, plan), table):
        how = _describe(actor, plan)
        placing.step_to(fight, actor, plan.hex, 0 if fight.map else plan.change)
        actor.moved_in = fight.round
        table.narrate(_narrate, fight, actor, plan, f"{how}: {paid}", table)
    batches.end_batch(fight, actor, table)


def _narrate(fight: Skirmish, unit: Fighter, plan: Move, how: str, table: Table) -> None:
    where = f"to {unit.at}, " if fight.map else ""
    after = "" if fight.map or plan.into_melee else _ranges(fight, unit)
    report(table, unit, f"{unit.name} moves {where}{how}.{after}", f"{unit.name} moves.")
