"""The one action of a round: an attack, a move or a search."""

from typing import Annotated, Literal

from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed
from tracker.engine.table import Table
from tracker.rules.shared.mapped.aiming import At, take_aim
from tracker.rules.shared.mapped.moving import To, move_within, on_a_map
from tracker.rules.shared.search import recon_command
from tracker.rules.shared.sequence import end_turn
from tracker.rules.shared.traveller.attack_arguments import (
    TARGET,
    Dm,
    On,
    Range,
    With,
    band_on_map,
    chosen_band,
    chosen_weapon,
    likely_target,
    targets,
)
from tracker.rules.shared.traveller.attacks import ATTACK_ASKS, Attack, resolve
from tracker.rules.shared.traveller.ranges import shift
from tracker.rules.shared.traveller.searching import Sought, search
from tracker.rules.shared.traveller.tactics import foes, nearest
from tracker.rules.shared.traveller.throws import ROLL
from tracker.rules.ugm.state import Traveller, UgmFight

_WAY = Arg(
    "{actor} moves which way?", metavar="toward|away|SQUARE", or_place="to", by_place=on_a_map
)
_WHOM = Arg("Toward or away from whom?", choices=targets, default=likely_target, asked=True)


@command("attack", key="a", turn=True, asks=ATTACK_ASKS, players=Players("target", "with_"))
def attack(
    fight: UgmFight,
    table: Table,
    actor: Traveller,
    target: Annotated[list[Traveller], TARGET],
    *,
    dm: Dm = 0,
    range_: Range = "",
    with_: With = "",
    on: On = "",
    at: At = "",
) -> None:
    """Throw 2D + weapon skill + DMs for 8+, and wound on a hit. It ends the turn."""
    weapon = chosen_weapon(actor, with_, table)
    target, at = take_aim(fight, actor, target, at, weapon, table, melee=weapon.melee)
    if fight.map:
        band = band_on_map(fight, actor, at, range_, weapon, table)
    else:
        band = chosen_band(range_, fight.band(actor, target[0]), weapon, table)
    blows = [Attack(actor, each, weapon, band, dm, on, mapped=bool(fight.map)) for each in target]
    for blow in blows:
        blow.check(table)
    kit.fire(actor, weapon, table)
    if blows:
        resolve(blows, table)
    end_turn(fight, actor, table)


def _has_range(fight: UgmFight, unit: Traveller) -> bool:
    return bool(fight.map) or any(fight.band(unit, foe) for foe in fight.enemies(unit))


def _has_known_range(fight: UgmFight, unit: Traveller) -> bool:
    seen = (foe for foe in fight.enemies(unit) if fight.sees(unit.side, foe))
    return bool(fight.map) or any(fight.band(unit, foe) for foe in seen)


@command(
    "move",
    key="m",
    turn=True,
    available=_has_range,
    players=Players("direction", "unit", offered=_has_known_range),
)
def move(
    fight: UgmFight,
    table: Table,
    actor: Traveller,
    direction: Annotated[Literal["toward", "away"], _WAY],
    unit: Annotated[Traveller | None, _WHOM] = None,
    *,
    to: To = "",
) -> None:
    """Spend the turn on one range band, toward or away from a unit or else the nearest enemy.

    On a map, the move is to a square.
    """
    if fight.map or to:
        move_within(fight, actor, to, fight.book.move, table)
        end_turn(fight, actor, table)
        return
    other = unit or next(iter(nearest(fight, actor, foes(fight, actor))), None)
    if other is None:
        raise Malformed(f"{actor.name} sees no enemy. Name a unit: move {direction} NAME.")
    band = shift(fight, actor, other, -1 if direction == "toward" else 1)
    way = "toward" if direction == "toward" else "away from"
    table.announce(f"{actor.name} moves {way} {other.name}, to {band} range.", actor, other)
    end_turn(fight, actor, table)


@recon_command(ROLL)
def recon(
    fight: UgmFight, table: Table, actor: Traveller, target: Sought = None, *, dm: int = 0
) -> None:
    """Spend the turn on a Recon/INT task. A success finds the nearest hidden enemy."""
    search(fight, actor, target, dm, table)
    end_turn(fight, actor, table)
