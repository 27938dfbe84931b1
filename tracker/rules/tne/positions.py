"""Getting into position: range, movement, stance and aim."""

from typing import Annotated

from tracker.engine.commands import Arg, Players, command
from tracker.engine.questions import Choice
from tracker.engine.table import Table
from tracker.rules.shared.mapped.moving import To, move_within, on_a_map
from tracker.rules.shared.ranging import pairs_of
from tracker.rules.shared.sequence import end_turn
from tracker.rules.tne.actions import armed, end_action, report
from tracker.rules.tne.character import STANCES, Character, Stance
from tracker.rules.tne.combat.zones import warn_of_zones
from tracker.rules.tne.ranges import between, declare, nearest_in_view, target_arg
from tracker.rules.tne.state import Firefight

_HOW_FAR = Arg(
    "{actor} advances how many metres? (below 0 falls back)",
    asked=True,
    metavar="METRES|SQUARE",
    or_place="to",
    by_place=on_a_map,
)


@command("range", key="f", available=lambda fight, unit: not fight.map)
def range_(
    fight: Firefight,
    table: Table,
    actor: Annotated[Character, Arg("The range from whom?")],
    units: Annotated[list[Character], target_arg("The range from {actor} to whom?")],
    metres: Annotated[int, Arg("How many metres?", low=0)],
) -> None:
    """Say how far a unit is from another, a comma list or a side. It takes no action."""
    for _, other in pairs_of([actor], units):
        declare(fight, actor, other, metres)
        table.announce(f"{actor.name} is {metres} m from {other.name}.", actor, other)


@command("move", key="m", turn=True, players=Players("metres"))
def move(
    fight: Firefight,
    table: Table,
    actor: Character,
    metres: Annotated[int, _HOW_FAR] = 10,
    *,
    to: To = "",
) -> None:
    """Advance, fall back by a negative number, or go to a square. It gives up prone and braced."""
    if fight.map or to:
        actor.speed = round(move_within(fight, actor, to, fight.book.run, table))
    else:
        _advance(fight, actor, metres, table)
    actor.prone = actor.braced = False
    warn_of_zones(fight, actor, table)
    end_action(fight, actor, table)


def _advance(fight: Firefight, actor: Character, metres: int, table: Table) -> None:
    run = fight.book.run
    table.require(abs(metres) <= run, f"One action moves at most {run} m.")
    actor.advanced += metres
    actor.speed = abs(metres)
    moves = f"{actor.name} {'falls back' if metres < 0 else 'advances'} {abs(metres)} m"
    foe = nearest_in_view(fight, actor)
    left = between(fight, actor, foe) if foe else None
    where = f", to {left} m from {foe.name}" if foe and left is not None else ""
    report(table, actor, f"{moves}{where}.", f"{moves}.")


def _stances(table: Table, actor: Character) -> list[Choice]:
    return [Choice(each, key=key) for each, key in zip(STANCES, "spbr", strict=True)]


@command("stance", key="l", available=armed, players=Players("stance"))
def stance(
    fight: Firefight,
    table: Table,
    actor: Annotated[Character, Arg("Who changes stance?")],
    stance: Annotated[Stance, Arg("{actor}'s stance?", choices=_stances)],
) -> None:
    """Go prone, brace, do both or stand. It takes no action, and lasts until the unit moves."""
    table.require(actor.standing, f"{actor.name} cannot act.")
    actor.prone, actor.braced = "prone" in stance, "braced" in stance
    table.announce(f"{actor.name} is {stance.replace('+', ' and ')}.", actor)


@command("aim", key="g", turn=True, available=armed, players=Players())
def aim(fight: Firefight, table: Table, actor: Character) -> None:
    """Spend this action aiming, so that a single shot in the next is aimed fire."""
    table.require(actor.gun, f"{actor.name} has no weapon to aim.")
    actor.aiming = True
    table.announce(f"{actor.name} takes aim.", actor)
    end_turn(fight, actor, table)
