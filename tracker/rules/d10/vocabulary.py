"""What D10 lends to traits."""

from tracker.engine.moments import Deed, Value, Vocabulary
from tracker.engine.table import Table
from tracker.rules.d10.combat.suppression import suppress
from tracker.rules.d10.detection.sight import stance
from tracker.rules.d10.points import op
from tracker.rules.d10.position.ranges import distance
from tracker.rules.d10.state import HEXES, Fighter, Skirmish
from tracker.space import cells


def _ground(fight: Skirmish, unit: Fighter) -> str:
    if fight.map and cells.holds(fight.terrain.special, unit.hex):
        return "cloaking"
    return fight.terrain.figures.get(unit.hex, "open") if fight.map else "open"


def _suppress(fight: Skirmish, unit: Fighter, table: Table) -> None:
    others = (side for side in table.witnesses([unit]) if side != unit.side)
    table.tell(others, f"{unit.name} is suppressed.", tone="warn")
    suppress(fight, unit, unit.engaged, table)


VOCABULARY = Vocabulary(
    values={
        "op": Value(int, "its OP in all", lambda fight, unit: op.total(unit)),
        "hurt": Value(bool, "it has lost HP", lambda fight, unit: unit.hp < unit.max_hp),
        "wound": Value(
            str,
            "its wound",
            lambda fight, unit: unit.wound or "none",
            ("none", "wounded", "critical", "out"),
        ),
        "suppressed": Value(bool, "it is suppressed", lambda fight, unit: fight.suppressed(unit)),
        "concealed": Value(
            bool,
            "it is concealed, dark or cloaked",
            lambda fight, unit: stance(fight, unit) != "revealed",
        ),
        "engaged": Value(bool, "it is in melee", lambda fight, unit: unit.engaged),
        "prisoner": Value(bool, "it is held", lambda fight, unit: unit.custody == "prisoner"),
        "ground": Value(str, "what it stands on", _ground, (*HEXES.grounds, *"123456789")),
    },
    facts={
        "range": Value(int, "in hexes"),
        "melee": Value(bool, "the two are in one hex"),
        "surprise": Value(bool, "the target is not aware"),
    },
    deeds={
        "suppress": Deed("with the usual save", _suppress),
    },
    distance=distance,
    measure="hexes",
)
