"""The pools pane and the wounds pane, whose rows run across both."""

from collections.abc import Callable
from itertools import groupby, zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from textual import events

from tracker.engine.meanings import Badge, Row
from tracker.screens.drawing.spans import (
    Spans,
    clip,
    fit,
    flow,
    joined,
    lit,
    name_column,
    padded,
    paragraph,
    width_of,
    window,
)
from tracker.screens.panes.board_pane import BoardPane, beyond
from tracker.screens.panes.gauges import badges, gauge, gauges, initialled, listed
from tracker.screens.panes.viewpoint import Viewpoint

_ROOMY = 2  # spare lines that are kept for units that need a second
_MARGIN = (" ", "plain")
_HANG = 4  # a second line of badges starts under the first, past three hearts


class Ruled(NamedTuple):
    """One line across both panes."""

    unit: str | None
    pools: Spans
    wounds: Spans


class Roster:
    """Plans the two panes together, so that a unit's lines stay level when either wraps."""

    def __init__(self, view: Callable[[], Viewpoint]) -> None:
        self._view = view
        self.first = 0
        self.shown = 0
        self.headed = False  # each side has a line of its own, and so needs no legend
        self._widest = 0
        self._columns: dict[str, int] = {}  # the widest that each pool has been, by its name
        self.widths = (0, 0)  # inside the two panes
        self._planned: tuple[object, list[Ruled]] = (None, [])

    @property
    def in_view(self) -> list[str]:
        """Before the first drawing, a fair guess."""
        return self._view().units[self.first : self.first + max(self.shown, 10)]

    def forget_widths(self) -> None:
        self.first, self._widest, self._columns = 0, 0, {}

    def measure(self, *, roomy: bool) -> int:
        """The width that the pools pane would like, judged by the units in view."""
        view = self._view()
        rows = [view.board.row(unit) for unit in self.in_view]
        for pool in (pool for row in rows for pool in listed(row.pools)):
            self._columns[pool.name] = max(self._columns.get(pool.name, 0), width_of(gauge(pool)))
        widths = (width_of(joined(gauges(row.pools), "  ")) for row in rows)
        self._widest = max([self._widest, *widths])
        details = (width_of(_details(row)) for row in rows if roomy)
        return view.longest_key + view.longest_name + self._widest + max(details, default=0) + 5

    def lines(self, height: int) -> list[Ruled]:
        view = self._view()
        key = view, view.selected, self.widths, height
        if self._planned[0] != key:
            self._planned = key, self._plan(view, height)
        return self._planned[1]

    def _plan(self, view: Viewpoint, height: int) -> list[Ruled]:
        notices = [line for notice in view.board.notices for line in self._notice(notice)]
        room = height - min(len(notices), height // 3, max(1, height - len(view.units)))
        focus = view.units.index(view.selected) if view.selected else 0
        if not self.first <= focus < self.first + room:
            self.first = focus - 1 if focus > self.first else focus - room + 2
        self.first = window(self.first, focus, room, len(view.units))
        units = view.units[self.first : self.first + room]
        self.shown = len(units)
        # Spare lines go to units that need a second, the selected one first.
        spare, blocks = room - len(units), {}
        self.headed = len(view.sides) > 1 and spare >= len(view.sides) + _ROOMY
        spare -= len(view.sides) * self.headed
        for unit in sorted(units, key=lambda each: each != view.selected):
            blocks[unit] = self._block(view, unit, 1 + min(spare, 2))
            spare -= len(blocks[unit]) - 1
        lines: list[Ruled] = []
        for side, members in groupby(units, lambda unit: view.board.units[unit].side):
            lines += [self._heading(view, side)] if self.headed else []
            lines += (line for unit in members for line in blocks[unit])
        if notices[height - len(lines) :] and len(lines) < height:
            last = notices[height - len(lines) - 1]
            cut = last.pools or last.wounds
            cut[:] = [*fit(cut, max(self.widths) - 2), (" …", "quiet")]
        return lines + notices

    def _notice(self, notice: Badge) -> list[Ruled]:
        """In the wider pane, and never across the border between them."""
        lines = paragraph(f"◆ {notice}", notice.tone, max(self.widths) - 1, 2)
        if self.widths[0] > self.widths[1]:
            return [Ruled(None, [_MARGIN, *line], []) for line in lines]
        return [Ruled(None, [], [_MARGIN, *line]) for line in lines]

    def _heading(self, view: Viewpoint, side: str) -> Ruled:
        left, right = self.widths
        name = f" {clip(side, left - 3)} "
        rule = ("─" * (left - cell_len(name)), "frame")
        return Ruled(
            None, [(name, f"side:{view.sides.index(side)}"), rule], [("─" * right, "frame")]
        )

    def _block(self, view: Viewpoint, unit: str, most: int) -> list[Ruled]:
        known, row = view.board.units[unit], view.board.row(unit)
        left, right = self.widths
        name_width = min(view.longest_name, max(9, left - view.longest_key - 3 - self._widest))
        lead: Spans = [
            ("›" if unit == view.selected else " ", "key bold"),
            (known.key.ljust(view.longest_key), f"{view.side_ink(unit)} bold"),
            (f" {name_column(known.name, name_width)} ", view.name_ink(unit)),
        ]
        indent = width_of(lead)
        gap = "  " if indent + self._widest <= left else " "
        pools = self._pools(row, left - indent, most, gap) or [[]]
        pools = [[*lead, *pools[0]], *([(" " * indent, "plain"), *each] for each in pools[1:])]
        wounds = [[_MARGIN, *line] for line in _wounds(row, right - 1, most)]
        pairs = zip_longest(pools, wounds, fillvalue=Spans())
        if unit == view.board.active:
            return [Ruled(unit, lit(one, left), lit(other, right)) for one, other in pairs]
        return [Ruled(unit, one, other) for one, other in pairs]

    def _pools(self, row: Row, width: int, most: int, gap: str) -> list[Spans]:
        """In columns if there is room; else closed up, as figures, on more lines, by initials."""
        plain = gauges(row.pools)
        sizes = (self._columns.get(pool.name, 0) for pool in listed(row.pools))
        even = [padded(it, max(size, width_of(it))) for it, size in zip(plain, sizes, strict=True)]
        even[-1:] = plain[-1:]
        for items, space in ((even, gap), (even, " "), (plain, " ")):
            if width_of(line := joined(items, space)) <= width:
                return [line + more if width_of(line + (more := _details(row))) <= width else line]
        items = gauges(row.pools, figures=most == 1)
        if len(flow(items, width, " ")) > most and not any(
            pool.parts for pool in listed(row.pools)
        ):
            items = initialled(row.pools)
        return flow(items, width, " ", most, more="…")


def _details(row: Row) -> Spans:
    return [(f"  {text}", "quiet") for pool in listed(row.pools) for text in pool.details]


def _wounds(row: Row, width: int, most: int) -> list[Spans]:
    """Badges give up their detail, the least important first, before any is left out."""
    health = gauges(row.health)
    for brief in range(len(row.badges) + 1):
        items = [*health, *badges(row.badges, brief=brief)] or [[("–", "frame")]]
        if max(map(width_of, items)) <= width and len(flow(items, width, " ", hang=_HANG)) <= most:
            break
    else:
        gravest = items[: len(health) + 1]
        if row.badges and len(flow([*gravest, [("…", "quiet")]], width, " ", hang=_HANG)) > most:
            items = [gravest[-1], *health, *items[len(gravest) :]]  # that one is never left out
    return flow(items, width, " ", most, hang=_HANG, more="…")


class RosterPane(BoardPane):
    def __init__(self, view: Callable[[], Viewpoint], roster: Roster) -> None:
        super().__init__(view)
        self.roster = roster

    def legend(self, widest: bool) -> Spans:
        return _legend(self.view, self.size.width - 4) if widest and not self.roster.headed else []

    def on_click(self, event: events.Click) -> None:
        lines, spot = self.roster.lines(self.size.height), event.get_content_offset(self)
        if spot and spot.y < len(lines) and lines[spot.y].unit:
            self.view.selected = lines[spot.y].unit


class PoolsPane(RosterPane):
    def draw(self, width: int, height: int) -> list[Spans]:
        lines, view = self.roster.lines(height), self.view
        more = beyond(self.roster.first, self.roster.shown, len(view.units))
        self.caption(view.board.pane_titles[1], more or self.legend(width > self.roster.widths[1]))
        return [line.pools for line in lines]


def _legend(view: Viewpoint, width: int) -> Spans:
    """Which keys are on which side, so that sides are not told by colour alone."""
    members = view.board.units.values()
    keys = [[each.key for each in members if each.side == side] for side in view.sides]
    for gap in (" ", "", None):  # at a squeeze, only the sides' names
        labels = (
            side if gap is None else f"{side}: {gap.join(found)}"
            for side, found in zip(view.sides, keys, strict=True)
        )
        line = joined(([(label, f"side:{n}")] for n, label in enumerate(labels)), "  ")
        if width_of(line) <= width:
            break
    return line


class WoundsPane(RosterPane):
    def draw(self, width: int, height: int) -> list[Spans]:
        lines = self.roster.lines(height)
        self.caption(self.view.board.pane_titles[2], self.legend(width >= self.roster.widths[0]))
        return [line.wounds for line in lines]
