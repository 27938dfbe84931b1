"""The front and back lines: how a defender arranges its OP and HP."""

from typing import Annotated

from msgspec import Struct

from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed, quoted
from tracker.engine.questions import Ask, Choice
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.rules.d10.points import op
from tracker.rules.d10.rolls import report
from tracker.rules.d10.state import Fighter, Skirmish

LINE_ASKS = (
    _FRONT_HP := Ask("front-hp", "HP in the front line", players=True),
    _FRONT_OP := Ask("front-op", "OP in the front line", players=True),
    _FIRST := Ask("first", "what the back line loses first", players=True),
)


class Points(Struct, frozen=True):
    op: int = 0
    hp: int = 0

    @property
    def total(self) -> int:
        return self.op + self.hp

    def plus(self, other: "Points") -> "Points":
        return Points(self.op + other.op, self.hp + other.hp)

    def less(self, other: "Points") -> "Points":
        return Points(self.op - other.op, self.hp - other.hp)

    def __str__(self) -> str:
        parts = [f"{n} {kind}" for n, kind in ((self.op, "OP"), (self.hp, "HP")) if n]
        return " and ".join(parts) or "nothing"


def formation(fight: Skirmish, unit: Fighter) -> tuple[Points, Points]:
    """Its front and back lines, by its standing order."""
    cap, whole = fight.options.front_cap, Points(op.usable(fight, unit, "defence"), unit.hp)
    hp = min(unit.front_hp, whole.hp, cap)
    wanted = whole.op if unit.front_op is None else unit.front_op
    front = Points(min(wanted, whole.op, cap - hp), hp)
    if fight.options.front_fill:
        filled = min(whole.op, cap - hp)
        front = Points(filled, min(whole.hp, cap - filled))
    return front, whole.less(front)


def ask_for_lines(fight: Skirmish, unit: Fighter, table: Table) -> None:
    front, cap = formation(fight, unit)[0], fight.options.front_cap
    most_hp, name = min(cap, unit.hp), unit.name
    hp = table.number(_FRONT_HP, f"{name}'s HP in front (0–{most_hp})?", front.hp, 0, most_hp)
    points = None
    most = min(cap - hp, op.usable(fight, unit, "defence"))
    if most and not fight.options.front_fill:
        points = table.number(_FRONT_OP, f"{name}'s OP in front (0–{most})?", most, 0, most)
    unit.front_op, unit.front_hp = None if points == most else points, hp
    if fight.options.back_line == "ordered":
        kinds, now = [Choice("op", "OP", "o"), Choice("hp", "HP", "h")], _first(unit).lower()
        unit.hp_first = table.choose(_FIRST, "The back line first loses?", kinds, now) == "hp"
    _announce(fight, unit, table)


def _first(unit: Fighter) -> str:
    return "HP" if unit.hp_first else "OP"


def _announce(fight: Skirmish, unit: Fighter, table: Table) -> None:
    front, back = formation(fight, unit)
    order = f", {_first(unit)} first" if fight.options.back_line == "ordered" else ""
    report(table, unit, f"{unit.name} has {front} in front, and {back} behind{order}.")


@command("lines", key="kl", label="front line", asks=LINE_ASKS, players=Players(itself="unit"))
def lines(
    fight: Skirmish,
    table: Table,
    unit: Annotated[Fighter, Arg("Arrange whose front line?")],
    *,
    op: Annotated[int | None, Arg(low=0)] = None,
    hp: Annotated[int | None, Arg(low=0)] = None,
    back: Annotated[str, Arg(metavar="op,hp|hp,op")] = "",
) -> None:
    """Set how many OP and HP stand in a unit's front line, and the order of its back line."""
    if op is None and hp is None and not back:
        ask_for_lines(fight, unit, table)
        return
    if back:
        if fold(back) not in ("op,hp", "hp,op", "op", "hp"):
            raise Malformed(f"back must be op,hp or hp,op, not {quoted(back)}.")
        unit.hp_first = fold(back).startswith("hp")
    if op is not None or hp is not None:
        cap = fight.options.front_cap
        if (op or 0) + (hp or 0) > cap:
            raise Malformed(f"A front line holds at most {cap} points: see the option front_cap.")
        unit.front_op, unit.front_hp = op, hp or 0
    _announce(fight, unit, table)
    if back and fight.options.back_line != "ordered":
        table.say(
            "  The back line's order counts only with: option back_line ordered", tone="quiet"
        )
