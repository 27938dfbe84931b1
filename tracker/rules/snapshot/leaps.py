"""On a map, the actions that put somebody on another square in one bound."""

from tracker.engine.errors import Malformed
from tracker.engine.meanings import Place
from tracker.engine.questions import Ask, Pointing
from tracker.engine.table import Table
from tracker.rules.shared.mapped.aiming import require_line
from tracker.rules.shared.mapped.moving import SQUARE, going
from tracker.rules.shared.mapped.placing import bar_to_standing
from tracker.rules.snapshot.numbers import Action
from tracker.rules.snapshot.state import SnapshotFight, Trooper
from tracker.space import cells

_WHOM = Ask("pushed", "who is pushed")


def who_is_pushed(
    fight: SnapshotFight, actor: Trooper, whom: Trooper | None, table: Table
) -> Trooper:
    if whom is None:
        near = [u for u in fight.units.values() if u is not actor and fight.beside(actor, u)]
        if not near:
            raise Malformed(f"Nobody is beside {actor.name} to push.")
        if near[1:]:
            table.must_ask("Say who is pushed, with whom=.")
        whom = table.unit(_WHOM, f"{actor.name} pushes whom?", near) if near[1:] else near[0]
    require_line(fight, actor, whom, table, melee=True)
    return whom


def destination(fight: SnapshotFight, unit: Trooper, action: Action, to: str, table: Table) -> int:
    """Straight there, so over a void but not through a wall."""
    plan = fight.plan
    reach = plan.unshielded(unit.square, fight.squares_in(action.metres))

    def bar(square: int) -> str:
        if not cells.holds(reach, square):
            return f"{cells.name(square)} is not within a clear {action.metres:g} m of {unit.at}."
        return bar_to_standing(fight, unit, square)

    def preview(at: Place) -> str:
        return bar(cells.number(at)) or f"To {cells.place_name(at)}."

    pointing = Pointing(
        cells.place(unit.square), preview, reach=lambda at: not bar(cells.number(at))
    )
    square = plan.find(to or table.point(SQUARE, f"Where does {unit.name} land?", pointing))
    table.require(not bar(square), bar(square))
    return square


def land(fight: SnapshotFight, unit: Trooper, square: int, table: Table) -> None:
    if square != unit.square:
        with going(fight, unit, [square], table):
            table.announce(f"  {unit.name} is at {unit.at}.", unit)
