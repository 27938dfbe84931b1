"""All that a web page is sent, as plain data. The page holds no rule, and only draws this."""

from typing import Any

from tracker.engine.bookkeeping.kit import in_hand
from tracker.engine.meanings import Badge, Pool
from tracker.engine.odds import bands
from tracker.engine.questions import Question, Roll
from tracker.engine.views.board import Board, KnownUnit
from tracker.players.map_data import map_data, reach_data
from tracker.players.seat import Seat
from tracker.players.side_view import SideView

Data = dict[str, Any]


def side_data(view: SideView) -> Data:
    """The part that is the same for everyone on a side."""
    board, waiting = view.board, view.waiting
    sides = list(dict.fromkeys([view.side, *(each.side for each in board.units.values())]))
    return {
        "name": board.name,
        "side": view.side,
        "facts": [f"Round {board.round}", board.title, *board.situation],
        "status": status(view),
        "units": [_unit(view, each, sides.index(each.side)) for each in board.units.values()],
        "order": [
            {"key": board.units[unit].key, "state": state, "note": note, "placed": placed}
            for unit, state, note, placed in board.order
        ],
        "notices": list(map(_badge, board.notices)),
        "map": map_data(board),
        "log": view.log,
        "waiting": waiting
        and {"text": waiting.text, "so_far": waiting.so_far, "roll": _roll(waiting.roll)},
    }


def seat_data(seat: Seat) -> Data:
    known, seats = seat.board.units, seat.seats
    taken = {each.unit.id for each in seats.taken}
    asked = [each.unit.id for each in seats.requests if each.claim.player == seat.player]
    return {
        "stamp": seat.stamp,
        "wanted": seat.wanted,
        "units": [{"key": known[each].key, "sheet": seat.board.sheet(each)} for each in seat.units],
        "characters": [
            {"key": known[each].key, "taken": each in taken, "asked": each in asked}
            for each in known
            if seat.view.owns(each) and each not in seat.units
        ],
        "offers": [
            {
                "unit": known[each.unit].key,
                "verb": each.command.verb,
                "label": each.label,
                "main": each.main,
            }
            for each in seat.offers
        ],
        "bars": seat.bars,
        "question": seat.question and _question(seat.board, seat.question),
        "may_cancel": seat.may_cancel,
        "may_go_back": seat.may_go_back,
    }


def status(view: SideView) -> str:
    """Whom the table is waiting for."""
    board, waiting = view.board, view.waiting
    if waiting:
        return f"Waiting for {board.units[waiting.unit].name if waiting.unit else 'the GM'}"
    if view.decided and board.victor == view.side:  # there may be more, which it cannot know
        return f"{board.whose_turn} · no enemy in sight is standing"
    if view.decided:
        who = f"only {board.victor}" if board.victor else "nobody"
        return f"{board.whose_turn} · {who} can fight on"
    return board.whose_turn


def _unit(view: SideView, known: KnownUnit, side: int) -> Data:
    row = view.board.row(known.id)
    weapon = in_hand(view.fight.everyone[known.id].carried) if view.owns(known.id) else None
    return {
        "key": known.key,
        "name": known.name,
        "side": side,  # 0 is the viewer's own
        "fate": view.board.fate(known.id),
        "pools": [_pool(each) for each in (*row.health, *row.pools) if each.shape != "unlisted"],
        "badges": list(map(_badge, row.badges)),
        "weapon": weapon.name if weapon else "",
    }


def _pool(pool: Pool) -> Data:
    return {
        "label": pool.label or pool.name.replace("_", " ").upper(),
        "value": pool.value,
        "full": pool.full,
        "shape": pool.shape,
        "locked": pool.locked,
        "tone": pool.tone,
        "notes": [*map(str, pool.parts), *pool.details],
    }


def _badge(badge: Badge) -> tuple[str, str]:
    return str(badge), badge.tone


def _roll(roll: Roll | None) -> Data | None:
    if roll is None:
        return None
    odds = [(outcome, faces, float(chance)) for outcome, faces, chance in bands(roll)]
    return {"count": roll.count, "sides": roll.sides, "given": roll.given, "odds": odds}


def _question(board: Board, question: Question) -> Data:
    pointing = question.pointing
    return {
        "kind": question.kind,
        "default": question.default,
        "choices": [
            {"value": each.value, "label": str(each), "detail": each.detail, "able": each.enabled}
            for each in question.choices
        ],
        "dials": [{"key": each.key, "label": each.label} for each in question.dials if each.label],
        "start": pointing and pointing.start,
        "reach": pointing and board.map and reach_data(board.map, pointing),
    }
