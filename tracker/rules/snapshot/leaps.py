"""On a map, the actions that put somebody on another square in one bound."""

from collections.abc import Callable

from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask, Pointing
from tracker.engine.table import Table
from tracker.rules.shared.mapped.aiming import require_line
from tracker.rules.shared.mapped.moving import SQUARE, going
from tracker.rules.shared.mapped.placing import bar_to_standing
from tracker.rules.shared.mapped.view import as_known
from tracker.rules.snapshot.numbers import Action
from tracker.rules.snapshot.state import SnapshotFight, Trooper
from tracker.space import cells

_WHOM = Ask("pushed", "who is pushed", players=True)


def who_is_pushed(
    fight: SnapshotFight, actor: Trooper, whom: Trooper | None, table: Table
) -> Trooper:
    if whom is None:
        near = [
            u
            for u in table.known(fight.units.values())
            if u is not actor and fight.beside(actor, u)
        ]
        if not near:
            raise Malformed(f"Nobody is beside {actor.name} to push.")
        if near[1:]:
            table.must_ask("Say who is pushed, with whom=.")
        whom = table.unit(_WHOM, f"{actor.name} pushes whom?", near) if near[1:] else near[0]
    require_line(fight, actor, whom, table, melee=True)
    return whom


def destination(fight: SnapshotFight, unit: Trooper, action: Action, to: str, table: Table) -> int:
    """Straight there, so over a void but not through a wall."""
    if not to:
        seeming = _barring(as_known(fight, table), unit, action)
        pointing = Pointing(
            cells.place(unit.square),
            lambda at: seeming(cells.number(at)) or f"To {cells.place_name(at)}.",
            reach=lambda at: not seeming(cells.number(at)),
        )
        to = table.point(SQUARE, f"Where does {unit.name} land?", pointing)
    bar = _barring(fight, unit, action)(square := fight.plan.find(to))
    table.require(not bar, bar)
    return square


def _barring(fight: SnapshotFight, unit: Trooper, action: Action) -> Callable[[int], str]:
    reach = fight.plan.unshielded(unit.square, fight.squares_in(action.metres))

    def bar(square: int) -> str:
        if not cells.holds(reach, square):
            return f"{cells.name(square)} is not within a clear {action.metres:g} m of {unit.at}."
        return bar_to_standing(fight, unit, square)

    return bar


def land(fight: SnapshotFight, unit: Trooper, square: int, table: Table) -> None:
    if square == unit.square:
        table.announce(f"  {unit.name} stays at {unit.at}.", unit)
        return
    with going(fight, unit, [square], table):
        table.announce(f"  {unit.name} is at {unit.at}.", unit)
