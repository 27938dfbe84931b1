"""Telling allies where an enemy is, and how the report degrades."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import Arg, Players, command
from tracker.engine.table import Table
from tracker.rules.d10.detection.sight import (
    beyond_offing,
    defeats_reports,
    in_cover,
    own_sight,
    sight,
    transmission,
)
from tracker.rules.d10.detection.survey import crowded
from tracker.rules.d10.position.ranges import distance, magnitude
from tracker.rules.d10.rolls import report
from tracker.rules.d10.state import Exposure, Fighter, Sight, Skirmish


def uninformed(fight: Skirmish, sender: Fighter, target: Fighter) -> Iterator[Sight]:
    """How the target is hidden from each ally that could attack it on the sender's word."""
    on_planet = fight.options.theatre == "planet"
    for ally in fight.allies(sender):
        too_far = on_planet and beyond_offing(fight, ally, target)
        deaf = not ally.standing or too_far or defeats_reports(fight, ally, target)
        if not deaf and (known := sight(fight, ally, target)) != "revealed":
            yield known


def worth_reporting(fight: Skirmish, unit: Fighter) -> Iterator[Fighter]:
    """Enemies that this unit sees and an ally does not."""
    return (each for each in fight.enemies(unit) if is_news(fight, unit, each))


def is_news(fight: Skirmish, unit: Fighter, foe: Fighter) -> bool:
    far_sighted = fight.options.offing and fight.options.theatre == "space"
    if not ((far_sighted or in_cover(foe)) and foe.standing):
        return False
    return own_sight(fight, unit, foe) == "revealed" and any(uninformed(fight, unit, foe))


def _sighted(table: Table, actor: Fighter) -> list[Fighter]:
    assert isinstance(table.fight, Skirmish)
    return list(worth_reporting(table.fight, actor))


def _first(table: Table, actor: Fighter) -> Fighter | None:
    found = _sighted(table, actor)
    table.require(found, f"{actor.name} sees no enemy that is hidden from its allies.")
    return found[0] if found else None


def _can_transmit(fight: Skirmish, unit: Fighter) -> bool:
    return unit.standing and (crowded(fight) or any(worth_reporting(fight, unit)))


def _has_news(fight: Skirmish, unit: Fighter) -> bool:
    return any(not each.hidden for each in worth_reporting(fight, unit))


@command(
    "transmit", key="kt", available=_can_transmit, players=Players("target", offered=_has_news)
)
def transmit(
    fight: Skirmish,
    table: Table,
    actor: Fighter,
    target: Annotated[
        Fighter, Arg("{actor} transmits whose position?", choices=_sighted, default=_first)
    ],
) -> None:
    """Reveal a unit that this one sees to its allies, at any time and at no cost."""
    table.require(actor.standing, actor.absence)
    table.require(target.side != actor.side, f"{target.name} is on {actor.name}'s own side.")
    seen = own_sight(fight, actor, target) == "revealed"
    table.require(seen, f"{actor.name} does not see {target.name}: recon must find it first.")
    table.unhide(target)
    others = [each for each in target.exposures if each.side != actor.side or each.closed]
    target.exposures = [*others, Exposure(side=actor.side, sender=actor.id)]
    report(table, actor, f"{actor.name} transmits {target.name}'s position.")


def relay_penalty(fight: Skirmish, attacker: Fighter, target: Fighter) -> int:
    """For an attacker that knows of its target only by an ally's report."""
    told = target.exposures and transmission(fight, attacker, target)
    sender = fight.units.get(told.sender) if told else None
    if not sender or own_sight(fight, attacker, target) == "revealed":
        return 0
    return -magnitude(distance(fight, attacker, sender))
