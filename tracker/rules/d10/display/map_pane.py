"""The map pane: the whole field for the GM, and for a side what it has explored."""

from typing import Literal

from tracker.engine.meanings import Cell, HexMap, Place, Token
from tracker.rules.d10.detection.contacts import presumed_hex
from tracker.rules.d10.detection.sight import sees
from tracker.rules.d10.position import fog
from tracker.rules.d10.state import HEXES, Skirmish
from tracker.space import cells
from tracker.space.hexes.terrain import Terrain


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
        at = cells.number(place)
        ground = _ground(terrain, at) if cells.holds(known, at) else "open"
        return Cell(ground, not cells.holds(clear, at), tokens.get(at, ()), at in contested)

    # A side's map ends where its knowledge does, or its size would tell what lies beyond.
    return HexMap(
        *cells.extent(known | cells.gather(tokens)),
        cell,
        cells.place_name,
        cells.column_name,
        cells.row_name,
        {token.unit: cells.place(at) for at, there in tokens.items() for token in there},
        HEXES.grounds,
    )


def _ground(terrain: Terrain, at: int) -> Literal["open", "obstacle", "cloaking", "rough"]:
    if cells.holds(terrain.obstacles, at):
        return "obstacle"
    if cells.holds(terrain.special, at):
        return "cloaking"
    return "rough" if at in terrain.figures else "open"
