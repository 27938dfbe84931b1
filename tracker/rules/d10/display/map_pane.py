"""The map pane: the whole field for the GM, and for a side what it has explored."""

from typing import Literal

from tracker.engine.meanings import Cell, HexMap, Place, Token
from tracker.rules.d10.detection.contacts import presumed_hex
from tracker.rules.d10.detection.sight import sees
from tracker.rules.d10.hexmap import hexes
from tracker.rules.d10.hexmap.terrain import Terrain
from tracker.rules.d10.position import fog
from tracker.rules.d10.state import Skirmish


def hex_map(fight: Skirmish, side: str | None) -> HexMap:
    terrain = fight.terrain
    known = terrain.everywhere if side is None else fog.explored(fight, side)
    clear = terrain.everywhere if side is None else fog.watched(fight, side)
    tokens: dict[int, list[Token]] = {}
    contested = set()
    for unit in fight.units.values():
        at = unit.hex if side is None else presumed_hex(side, unit)
        if at is not None:
            certain = side is None or sees(side, unit)
            tokens.setdefault(at, []).append(Token(unit.id, certain))
            if certain and unit.engaged:
                contested.add(at)

    def cell(place: Place) -> Cell:
        at = hexes.number(place)
        ground = _ground(terrain, at) if hexes.holds(known, at) else "open"
        return Cell(ground, not hexes.holds(clear, at), tokens.get(at, ()), at in contested)

    # A side's map ends where its knowledge does, or its size would tell what lies beyond.
    corners = [hexes.place(each) for each in (*hexes.members(known), *tokens)] if side else []
    return HexMap(
        max((column + 1 for column, _ in corners), default=1) if side else terrain.columns,
        max((row + 1 for _, row in corners), default=1) if side else terrain.rows,
        cell,
        hexes.place_name,
        hexes.column_name,
        lambda row: str(row + 1),
        {token.unit: hexes.place(at) for at, there in tokens.items() for token in there},
    )


def _ground(terrain: Terrain, at: int) -> Literal["open", "obstacle", "cloaking", "rough"]:
    if hexes.holds(terrain.obstacles, at):
        return "obstacle"
    if hexes.holds(terrain.cloaking, at):
        return "cloaking"
    return "rough" if at in terrain.percentages else "open"
