"""What the shell commands print."""

import json
from collections.abc import Iterable, Iterator, Sequence

import click
from rich.cells import cell_len

from tracker.engine.views.board import Board
from tracker.engine.views.plain_text import pools_text, status_text

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
side_option = click.option("--side", metavar="SIDE", help="Only what that side knows.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def warn(lines: Iterable[str]) -> None:
    """On standard error, so that what is piped onward stays clean."""
    for line in filter(None, lines):
        click.echo(line, err=True)


def print_board(board: Board, as_json: bool) -> None:
    if as_json:
        print_json(board.to_json())
    else:
        click.echo("\n".join(_board_lines(board)))


def columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield "  ".join(text + " " * (width - cell_len(text)) for text, width in cells).rstrip()


def _board_lines(board: Board) -> Iterator[str]:
    title = [board.name, board.title, f"Round {board.round}", *board.situation]
    yield " · ".join(filter(None, [*title, "round over" if board.round_over else ""]))
    if order := [board.units[slot.unit].name for slot in board.order if slot.placed]:
        yield f"Order: {', '.join(order)}"
    if board.choosing:
        yield board.choosing.prompt
    rows = []
    for known in board.units.values():
        mark = ">" if known.id == board.active else " "
        state = pools_text(board, known, "  "), status_text(board, known)
        rows.append((f"{mark} {known.key}", known.name, known.side, *state))
    yield from columns(rows)
    yield from map(str, board.notices)
    yield from (f"Reminder: {text}" for text in board.reminders)
