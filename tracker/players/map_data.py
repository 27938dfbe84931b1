"""A side's map as plain data, with a letter for each cell."""

from typing import Any

from tracker.engine.meanings import Cell, Map, SquareMap
from tracker.engine.questions import Pointing
from tracker.engine.views.board import Board

_LETTERS = {"open": "o", "obstacle": "b", "cloaking": "c", "rough": "r", "void": "v"}


def map_data(board: Board) -> dict[str, Any] | None:
    if (ground := board.map) is None:
        return None
    rows = [[ground.cell((x, y)) for x in range(ground.columns)] for y in range(ground.rows)]
    cells = [(x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    barriers = ground.barriers() if isinstance(ground, SquareMap) else ()
    return {
        "grid": "squares" if isinstance(ground, SquareMap) else "hexes",
        "columns": list(map(ground.column_name, range(ground.columns))),
        "rows": list(map(ground.row_name, range(ground.rows))),
        "ground": ["".join(map(_letter, row)) for row in rows],
        "labels": [(x, y, cell.label) for x, y, cell in cells if cell.label],
        "rooms": [(*at, name) for at, name in ground.rooms.items()],
        "dangers": [(x, y) for x, y, cell in cells if cell.danger or cell.contested],
        "tokens": [
            {"at": (x, y), "key": board.units[unit].key, "certain": certain, "facing": facing}
            for x, y, cell in cells
            for unit, certain, facing in cell.tokens
            if unit in board.units
        ],
        "edges": [(*at, side, *barrier) for at, side, barrier in barriers],
    }


def _letter(cell: Cell) -> str:
    """A capital is out of sight."""
    return _LETTERS[cell.ground].upper() if cell.fog else _LETTERS[cell.ground]


def reach_data(ground: Map, pointing: Pointing) -> list[str]:
    """For each row, a 1 for each cell that may be chosen."""
    reach = pointing.reach or bool
    return ["".join("01"[reach((x, y))] for x in range(ground.columns)) for y in range(ground.rows)]
