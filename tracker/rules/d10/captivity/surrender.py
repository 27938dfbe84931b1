"""Surrender, and whose a unit then is: a prisoner, or pressed into its captor's side."""

from typing import Annotated

from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.d10.detection.concealment import give_away
from tracker.rules.d10.detection.sight import sees
from tracker.rules.d10.points import ap, op
from tracker.rules.d10.position import fog, placing
from tracker.rules.d10.position.ranges import nearest_first
from tracker.rules.d10.rolls import report
from tracker.rules.d10.state import Fighter, Skirmish

ACCEPT = Ask("accept", "whether the surrender is accepted", players=True)


def capture(fight: Skirmish, unit: Fighter, captor: Fighter) -> None:
    release(fight, unit)
    unit.custody, unit.captor, unit.preparing = "prisoner", captor.id, None
    give_away(fight, unit)


def release(fight: Skirmish, unit: Fighter) -> None:
    _join(fight, unit, unit.own_side or unit.side)
    unit.custody, unit.captor, unit.own_side, unit.defiant = "", "", "", False


def conscript(fight: Skirmish, unit: Fighter, captor: Fighter) -> None:
    unit.custody, unit.captor, unit.defiant = "pressed", captor.id, False
    unit.own_side = unit.own_side or unit.side
    _join(fight, unit, captor.side)
    placing.fall_in(fight, unit, captor)


def _join(fight: Skirmish, unit: Fighter, side: str) -> None:
    unit.side = side
    if fight.map:
        fog.look_around(fight, unit)


def _captors(table: Table, actor: Fighter) -> list[Fighter]:
    fight = table.fight
    assert isinstance(fight, Skirmish)
    standing = [each for each in fight.enemies(actor) if each.standing]
    in_view = [each for each in standing if sees(actor.side, each)]
    return [each for _, each in nearest_first(fight, actor, in_view or standing)]


def _nearest(table: Table, actor: Fighter) -> Fighter:
    if not (found := _captors(table, actor)):
        raise Malformed(f"{actor.name} has no enemy left to surrender to.")
    return found[0]


@command("surrender", key="ks", asks=(ACCEPT,), players=Players("to"))
def surrender(
    fight: Skirmish,
    table: Table,
    actor: Annotated[Fighter, Arg("Who surrenders?")],
    to: Annotated[Fighter, Arg("{actor} surrenders to whom?", choices=_captors, default=_nearest)],
) -> None:
    """Offer to surrender, at any time, for 1 AP of any flavour."""
    if to.side == actor.side:
        raise Malformed(f"{to.name} is on {actor.name}'s own side. Name an enemy.")
    for unit in (actor, to):
        table.require(unit.standing, unit.absence)
    _pay_any_ap(actor)
    accepted = table.confirm(
        ACCEPT, f"Does {to.name} accept {actor.name}'s surrender?", True, by=to
    )
    answer = "accepted" if accepted else "rejected"
    text = f"{actor.name} offers to surrender to {to.name}: {answer}."
    table.announce(text, actor, to, tone="info")
    if not accepted:
        return
    if actor.own_side == to.side:
        release(fight, actor)
        placing.fall_in(fight, actor, to)
        table.announce(f"  {actor.name} is back with its own side.", actor, tone="good")
        return
    table.unhide(actor)
    capture(fight, actor, to)
    actor.forfeited_op = op.lose(actor, fight.options.surrender_loss)
    loss = f", and loses {actor.forfeited_op} OP" if actor.forfeited_op else ""
    report(table, actor, f"  {actor.name} is a prisoner{loss}.")
    if not actor.ransomed:
        actor.ransomed = True
        op.gain(to, fight.options.surrender_gain)
        report(table, to, f"  {to.name} gains {fight.options.surrender_gain} OP.")


def _pay_any_ap(unit: Fighter) -> None:
    if unit.defence_ap:
        unit.defence_ap -= 1
    elif unit.attack_ap:
        unit.attack_ap -= 1
    elif unit.banked_ap:
        unit.banked_ap -= 1
    elif unit.ap:
        ap.spend_plain(unit, 1)
    else:
        unit.owed_ap += 1
