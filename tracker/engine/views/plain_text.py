"""A unit's row on the board as plain text, for the shell and for reports."""

from tracker.engine.meanings import Pool
from tracker.engine.views.board import Board, KnownUnit


def pools_text(board: Board, known: KnownUnit, between: str) -> str:
    row = board.row(known.id)
    return between.join(filter(None, map(pool_text, (*row.health, *row.pools))))


def status_text(board: Board, known: KnownUnit) -> str:
    place = board.map.places.get(known.id) if board.map else None
    at = [f"at {board.map.name(place)}"] if board.map and place else []
    aliases = (f"known as {name}" for name in board.known_as(known.id))
    told = {str(e).replace("their ", "known as ") for e in board.row(known.id).badges}
    aliases = (each for each in aliases if each not in told)
    return ", ".join([*map(str, board.row(known.id).badges), *at, *aliases])


def pool_text(pool: Pool) -> str:
    if pool.shape == "unlisted":
        return ""
    value = str(pool.value) if pool.full is None else f"{pool.value}/{pool.full}"
    extras = [
        *([f"{pool.locked} locked"] if pool.locked else []),
        *pool.details,
        *map(str, pool.parts),
    ]
    label = pool.label or pool.name.replace("_", " ")
    return f"{label} {value}" + (f" ({', '.join(extras)})" if extras else "")
