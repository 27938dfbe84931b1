"""The pools pane and the wounds pane, whose rows run across both."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby, islice, zip_longest
from typing import NamedTuple

from rich.cells import cell_len

from tracker.engine.meanings import Badge, Fate, Pool, Row
from tracker.screens.drawing.clicks import clickable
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
from tracker.screens.panes.gauges import badges, gauge, gauges, listed, shortened
from tracker.screens.panes.viewpoint import Viewpoint

_ROOMY = 2  # spare lines that are kept for units that need a second
_MARGIN = (" ", "plain")
_HANG = 4  # a second line of badges starts under the first, past three hearts


class Ruled(NamedTuple):
    """One line across both panes."""

    pools: Spans
    wounds: Spans


class Roster:
    """Plans the two panes together, so that a unit's lines stay level when either wraps."""

    def __init__(self, view: Callable[[], Viewpoint]) -> None:
        self._view = view
        self.first = 0
        self.shown = 0
        self.listed: list[str] = []  # the units that have lines of their own
        self.folded: list[str] = []  # and the fallen, who share one
        self.headed = False  # each side has a line of its own, and so needs no legend
        self.has_bar = False  # which shows the notices, if need be
        self._widest = 0
        self._columns: dict[str, int] = {}  # the widest that each pool has been, by its name
        self.widths = (0, 0)  # inside the two panes
        self._planned: tuple[tuple[object, ...], list[Ruled]] = ((), [])
        # A command changes a row or two. The others keep their measures and their lines.
        self._measured: dict[str, Row] = {}
        self._drawn: dict[str, tuple[object, list[Ruled]]] = {}

    @property
    def in_view(self) -> list[str]:
        """Before the first drawing, a fair guess."""
        view = self._view()
        listed = self.listed if self._planned[0][:1] == (view,) else view.units
        return listed[self.first : self.first + max(self.shown, 10)]

    def forget_widths(self) -> None:
        self.first, self._widest, self._columns = 0, 0, {}
        self._measured, self._drawn = {}, {}

    def measure(self, *, roomy: bool) -> int:
        """The width that the pools pane would like, judged by the units in view."""
        view = self._view()
        rows = {unit: view.board.row(unit) for unit in self.in_view}
        new = [row for unit, row in rows.items() if row != self._measured.get(unit)]
        self._measured = rows
        for pool in (pool for row in new for pool in listed(row.pools)):
            self._columns[pool.name] = max(self._columns.get(pool.name, 0), width_of(gauge(pool)))
        widths = (width_of(joined(gauges(row.pools), "  ")) for row in new)
        self._widest = max([self._widest, *widths])
        details = (width_of(_details(row)) for row in rows.values() if roomy)
        return view.longest_key + view.longest_name + self._widest + max(details, default=0) + 5

    def lines(self, height: int) -> list[Ruled]:
        view = self._view()
        key = view, view.selected, self.widths, height
        if self._planned[0] != key:
            self._planned = key, self._plan(view, height)
        return self._planned[1]

    def left_out(self, unit: str, height: int) -> list[Spans]:
        """In full, the pools and badges that its lines have had to shorten."""
        self.lines(height)
        if unit not in self._drawn:
            return []
        row, lines = self._view().board.row(unit), self._drawn[unit][1]
        words = " ".join("".join(text for text, _ in half) for each in lines for half in each)
        pools = [each for each in listed(row.pools) if each.label not in words]
        return [
            *gauges(pools, figures=True),
            *badges([e for e in row.badges if str(e) not in words]),
        ]

    def notices_left_out(self, height: int) -> list[Badge]:
        words = "".join(text for each in self.lines(height) for half in each for text, _ in half)
        squeezed = words.replace(" ", "")
        return [e for e in self._view().board.notices if str(e).replace(" ", "") not in squeezed]

    def _plan(self, view: Viewpoint, height: int) -> list[Ruled]:
        notices = [line for notice in view.board.notices for line in self._notice(notice)]
        if self.has_bar and len(view.units) >= height:  # no unit gives up its line to one
            notices = []
        room = height - min(len(notices), height // 3, max(1, height - len(view.units)))
        folded = _fallen(view) if len(view.units) > room else {}
        room, self.folded = room - bool(folded), [*folded]
        listed = self.listed = [each for each in view.units if each not in folded]
        focus = listed.index(view.selected) if view.selected else 0
        if not self.first <= focus < self.first + room:
            self.first = focus - 1 if focus > self.first else focus - room + 2
        self.first = window(self.first, focus, room, len(listed))
        units = listed[self.first : self.first + room]
        self.shown = len(units)
        # Spare lines go to units that need a second, the selected one first.
        spare, blocks = room - len(units), {}
        self.headed = len(view.sides) > 1 and spare >= len(view.sides) + _ROOMY
        spare -= len(view.sides) * self.headed
        before, self._drawn = self._drawn, {}
        layout = (
            self.widths,
            self._widest,
            self._columns.copy(),
            view.longest_key,
            view.longest_name,
        )
        for unit in sorted(units, key=lambda each: each != view.selected):
            most = 1 + min(spare, 2)
            makings = layout, most, _looks(view, unit)
            drawn = before.get(unit)
            blocks[unit] = (
                drawn[1] if drawn and drawn[0] == makings else self._block(view, unit, most)
            )
            self._drawn[unit] = makings, blocks[unit]
            spare -= len(blocks[unit]) - 1
        lines: list[Ruled] = []
        for side, members in groupby(units, lambda unit: view.board.units[unit].side):
            lines += [self._heading(view, side)] if self.headed else []
            lines += (line for unit in members for line in blocks[unit])
        lines += [self._folded(view, folded)] if folded else []
        if notices[height - len(lines) :] and len(lines) < height:
            last = notices[height - len(lines) - 1]
            cut = last.pools or last.wounds
            cut[:] = [*fit(cut, max(self.widths) - 2), (" …", "quiet")]
        return lines + notices

    def _folded(self, view: Viewpoint, fallen: dict[str, Fate]) -> Ruled:
        """Their keys on one side, and what became of them on the other."""
        keys = (clickable(view.board.units[each].key, view.picking(each)) for each in fallen)
        items = ([(key, view.side_ink(unit))] for key, unit in zip(keys, fallen, strict=True))
        fates = ", ".join(f"{count} {fate}" for fate, count in Counter(fallen.values()).items())
        line = flow(islice(items, self.widths[0]), self.widths[0] - 3, " ", 1, more="…")[0]
        return Ruled([(" × ", "quiet"), *line], [(f" × {fates}", "quiet")])

    def _notice(self, notice: Badge) -> list[Ruled]:
        """In the wider pane, and never across the border between them."""
        lines = paragraph(f"◆ {notice}", notice.tone, max(self.widths) - 1, 2)
        if self.widths[0] > self.widths[1]:
            return [Ruled([_MARGIN, *line], []) for line in lines]
        return [Ruled([], [_MARGIN, *line]) for line in lines]

    def _heading(self, view: Viewpoint, side: str) -> Ruled:
        left, right = self.widths
        name = f" {clip(side, left - 3)} "
        rule = ("─" * (left - cell_len(name)), "frame")
        return Ruled([(name, f"side:{view.sides.index(side)}"), rule], [("─" * right, "frame")])

    def _block(self, view: Viewpoint, unit: str, most: int) -> list[Ruled]:
        known, row = view.board.units[unit], view.board.row(unit)
        left, right = self.widths
        least = 14 if left > 34 else 9 if left > 20 else 6  # of a name
        name_width = min(view.longest_name, max(least, left - view.longest_key - 3 - self._widest))
        lead: Spans = [
            (view.leading("›" if unit == view.selected else " ", unit), "key bold"),
            (key := known.key.ljust(view.longest_key), f"{view.side_ink(unit)} bold"),
            (f" {name_column(known.name, name_width)} ", view.name_ink(unit)),
        ]
        indent = width_of(lead)
        gap = "  " if indent + self._widest <= left else " "
        pools = self._pools(row, left - indent, most, gap) or [[]]
        pools = [
            [*lead, *pools[0]],
            *([(view.leading(" " * indent, unit), "plain"), *each] for each in pools[1:]),
        ]
        # Its key again, so that the eye need not follow a row across the border.
        first, *more = _wounds(row, right - len(key) - 1, most)
        wounds = [[(view.leading(f"{key} ", unit), f"{view.side_ink(unit)} bold"), *first]]
        wounds += ([(view.leading(" " * (len(key) + 1), unit), "plain"), *each] for each in more)
        pairs = zip_longest(pools, wounds, fillvalue=Spans())
        if unit == view.board.active:
            return [Ruled(lit(one, left), lit(other, right)) for one, other in pairs]
        return [Ruled(one, other) for one, other in pairs]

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
        if len(flow(items, width, " ")) > most:
            items = gauges(map(_numbers_only, row.pools), figures=True)
        if len(flow(items, width, " ")) > most and not any(
            _numbers_only(pool).parts for pool in listed(row.pools)
        ):
            ways = shortened(row.pools)
            items = next((way for way in ways if len(flow(way, width, " ")) <= most), ways[-1])
        return flow(items, width, " ", most, more="…")


def _fallen(view: Viewpoint) -> dict[str, Fate]:
    """Those whose lines can be spared. The first side's, while they live, can not."""
    board, own = view.board, view.sides[0]
    fates: dict[str, Fate] = {unit: fate for unit in view.units if (fate := board.fate(unit))}
    spared: dict[str, Fate] = {
        unit: fate
        for unit, fate in fates.items()
        if unit != view.selected and (fate != "down" or board.units[unit].side != own)
    }
    return spared if len(spared) > 1 else {}


def _looks(view: Viewpoint, unit: str) -> tuple[object, ...]:
    """All that its lines show of a unit."""
    board, inks = view.board, (view.side_ink(unit), view.name_ink(unit))
    return board.row(unit), board.units[unit], inks, unit == view.selected, unit == board.active


def _numbers_only(pool: Pool) -> Pool:
    """Without such parts as a weapon's name."""
    return pool._replace(parts=[each for each in pool.parts if each.tone != "quiet"])


def _details(row: Row) -> Spans:
    return [(f"  {text}", "quiet") for pool in listed(row.pools) for text in pool.details]


def _wounds(row: Row, width: int, most: int) -> list[Spans]:
    """Numbers are never left out. Badges give up their detail first, the least important first."""
    named = [each for each in row.badges[:1] if each.name]
    for health in (gauges(row.health), gauges(row.health, figures=True), shortened(row.health)[-1]):
        gravest = badges(named, brief=len(named))
        if len(flow([*health, *gravest, [("…", "quiet")]], width, " ", hang=_HANG)) <= most:
            break
    for brief in range(len(row.badges) + 1):
        items = [*health, *badges(row.badges, brief=brief)] or [[("–", "frame")]]
        lines = flow(items, width, " ", hang=_HANG)
        if max(map(width_of, items)) <= width and len(lines) <= most:
            return lines
    items = [*health, *badges(_most_telling_first(row), brief=len(row.badges))]
    if len(flow(items[: len(health) + 1], width - 2, " ", hang=_HANG)) <= most:
        return flow(items, width, " ", most, hang=_HANG, more="…")
    lines = flow(items, width, " ")
    return [*lines[: most - 1], fit(joined(lines[most - 1 :], " "), width)]


def _most_telling_first(row: Row) -> list[Badge]:
    """Unless it is grave, a hurt unit's first mostly says what the numbers beside it do."""
    hurt = any(pool.value != pool.full for pool in listed(row.health))

    def place(badge: Badge) -> int:
        if badge.tone == "bad" or badge.name in ("hidden", "fled", "benched"):
            return 0
        if badge.tone in ("plain", "quiet"):
            return 4
        return 3 if hurt and badge is row.badges[0] else 1 if badge.tone == "warn" else 2

    return sorted(row.badges, key=place)


class RosterPane(BoardPane):
    def __init__(self, view: Callable[[], Viewpoint], roster: Roster) -> None:
        super().__init__(view)
        self.roster = roster

    def legend(self, widest: bool) -> Spans:
        return _legend(self.view, self.size.width - 4) if widest and not self.roster.headed else []


class PoolsPane(RosterPane):
    def draw(self, width: int, height: int) -> list[Spans]:
        lines, view = self.roster.lines(height), self.view
        more = beyond(self.roster.first, self.roster.shown, len(self.roster.listed))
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
