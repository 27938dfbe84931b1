"""Moving on a map, where a square is an inch. It does not end the turn."""

from tracker.engine.commands import Players, command
from tracker.engine.table import Table
from tracker.rules.shared.mapped.looking import look
from tracker.rules.shared.mapped.moving import To, Walk, move_within, plain_walk
from tracker.rules.shared.mapped.placing import gather_round
from tracker.rules.shared.mapped.state import steps
from tracker.rules.uwom.leading import followers
from tracker.rules.uwom.state import Figure, Melee


def walk_for(fight: Melee, figure: Figure) -> Walk:
    return plain_walk(fight, figure, figure.move_left * fight.scale)


@command(
    "move",
    key="m",
    turn=True,
    available=lambda fight, f: bool(fight.map and f.move_left),
    players=Players(),
)
def move(fight: Melee, table: Table, actor: Figure, to: To = "") -> None:
    """On a map, move to a square before attacking. Followers come along."""
    metres = move_within(fight, actor, to, round(actor.move_left * fight.scale, 2), table)
    actor.moved += round(metres / fight.scale)
    band = [each for each in followers(fight, actor) if not each.defeated]
    gather_round(fight, [each for each in band if not fight.beside(actor, each)], actor.square)
    look(fight, table)


def require_reach(fight: Melee, figure: Figure, at: str, table: Table) -> None:
    if fight.map and (squares := steps(figure.at, at)) > figure.reach:
        table.require(
            False, f"That is {squares} squares off, and {figure.name} reaches {figure.reach}."
        )


def in_reach(fight: Melee, figure: Figure, foe: Figure) -> bool:
    return not fight.map or (
        steps(figure.at, foe.at) <= figure.reach and fight.in_line(figure, foe)
    )
