"""How `auto` plays a unit. Every tactic goes by what its side knows."""

from collections.abc import Callable
from functools import partial

from tracker.engine.order import Order, make_order
from tracker.rules.snapshot.state import SnapshotFight, Trooper
from tracker.rules.snapshot.tactics.simple import aggressive, cautious
from tracker.rules.snapshot.tactics.veteran import veteran
from tracker.rules.snapshot.walking import walk_for
from tracker.space import cells

_Tactic = Callable[[SnapshotFight, Trooper], Order]


def _out_of_the_blast(then: _Tactic, fight: SnapshotFight, unit: Trooper) -> Order:
    if fight.grenades and fight.map and unit.posture != "prone":
        walk = walk_for(fight, unit, unit.ap)
        if cells.holds(walk.danger, unit.square) and (square := walk.refuge()) is not None:
            return make_order("move", unit, to=cells.name(square))
    return then(fight, unit)


TACTICS = {
    each.__name__: partial(_out_of_the_blast, each) for each in (aggressive, cautious, veteran)
}
