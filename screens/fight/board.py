"""The panes of a fight, as the GM or a side sees it. Nothing here changes the fight."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from textual.widget import Widget

from tracker.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.meanings import Badge
from tracker.screens.drawing.spans import Spans, clip, joined, spread, width_of
from tracker.screens.fight.arrangement import WIDE, Arrangement, Extra, Needs, arrange
from tracker.screens.pages.page import Action, Page
from tracker.screens.panes.log import Logged, LogPane
from tracker.screens.panes.map.pane import MapPane, map_size
from tracker.screens.panes.order import OrderPane, order_width
from tracker.screens.panes.roster import PoolsPane, Roster, WoundsPane
from tracker.screens.panes.sheet import SheetPane
from tracker.screens.panes.simple import BarPane
from tracker.screens.panes.viewpoint import Viewpoint

POLL_SECONDS = 0.2
_MOST_FOLDED = 20  # of the fallen who share a line, and count as in view
_PANS = {
    "left": (-3, 0),
    "right": (3, 0),
    "shift+up": (0, -3),
    "shift+down": (0, 3),
    "[": (0, -3),
    "]": (0, 3),
}


class BoardPage(Page):
    def __init__(self, encounter: Encounter, side: str | None = None) -> None:
        super().__init__()
        self.encounter, self.side = encounter, side
        self.view = Viewpoint(encounter.board(side))
        self._shown = encounter.fight
        self._extra: Extra | None = None  # the GM's choice of pane beside the log, if made
        self._unreadable: object = None  # the message that says so
        self._needs = Needs()
        self._placed: Arrangement | None = None
        self._roster = Roster(self._view)
        self._log = LogPane(self.logged)
        self._map = MapPane(self._view)
        self._panes = (
            OrderPane(self._view),
            PoolsPane(self._view, self._roster),
            WoundsPane(self._view, self._roster),
            self._log,
            SheetPane(self._view),
            self._map,
        )

    def _view(self) -> Viewpoint:
        return self.view

    def body(self) -> Iterable[Widget]:
        yield Widget(*self._panes, id="field")

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self.poll)

    def poll(self) -> None:
        try:
            if self.encounter.refresh():
                if self.message is self._unreadable:
                    self.message = None
                self.attempt(self.changed_elsewhere)
        except Refusal as refusal:
            self.tell(str(refusal) if self.for_gm else "The fight cannot be read just now.", "bad")
            self._unreadable = self.message
            self.request_redraw()

    def changed_elsewhere(self) -> None:
        self.follow()

    def on_screen_resume(self) -> None:
        self.attempt(self.follow)

    def follow(self) -> None:
        """Catch up with the encounter."""
        fight, waiting = self.encounter.fight, self.encounter.waiting
        midway = waiting.midway if waiting and self.side is None else None
        if self._shown is not (midway or fight):
            self._shown, self._log.back = midway or fight, 0
            self.view = Viewpoint(self.encounter.board(self.side, midway), self.view)

    def turn_to(self, encounter: Encounter) -> None:
        """Show another fight on this page."""
        self.encounter, self._shown, self._log.back = encounter, encounter.fight, 0
        self.view, self._needs, self._extra = (
            Viewpoint(encounter.board(self.side)),
            Needs(),
            None,
        )
        self._roster.forget_widths()
        self.follow()

    def logged(self) -> Iterator[Logged]:
        latest = None
        for number, event in self.encounter.log():
            if text := event.wording(self.side):
                latest = number if latest is None else latest
                # Which lines came from one command could tell a side of lines that it cannot see.
                fresh = number == latest and number > 0 and self.side is None
                yield Logged(text, event.tone, "▌" if fresh else " ")

    def title_line(self, width: int) -> Spans:
        board = self.view.board
        status = self.status()
        facts = [[(f"Round {board.round}", "key bold")], [(board.title, "plain")]]
        facts += [[(words, "plain")] for words in board.situation]
        room = max(12, width - width_of(joined(facts, " · ")) - width_of(status) - 5)
        return spread(
            joined([[(clip(board.name, room), "heading bold")], *facts], " · "), status, width
        )

    def status(self) -> Spans:
        return [(f" as seen by {clip(self.side or '', 16)} ", "warn bold reverse")]

    # Looking around

    @property
    def units_in_view(self) -> list[str]:
        return [*self._roster.in_view, *self._roster.folded[:_MOST_FOLDED]]

    def left_out(self) -> Spans:
        """What the selected unit's row has no room for."""
        view, height = self.view, self._placed.pools.height - 2 if self._placed else 0
        items = self._roster.left_out(view.selected, height) if view.selected and height > 0 else []
        if view.selected and items and view.selected != view.board.active:
            items.insert(0, [(f"{view.board.units[view.selected].name}:", "quiet")])
        return joined(items, " ")

    def notices_left_out(self) -> list[Badge]:
        height = self._placed.pools.height - 2 if self._placed else 0
        return self._roster.notices_left_out(height) if height > 0 else [*self.view.board.notices]

    def viewing_actions(self) -> list[Action]:
        return [
            Action(
                "tab",
                "pane",
                "Show the map, the sheet, or a wider log. Esc goes back.",
                self._next_extra,
            ),
            Action("i", "sheet", "Show the selected unit's whole sheet.", self._show_sheet),
        ]

    def look(self, key: str) -> bool:
        """Keys that only move the eye. False for any other."""
        view = self.view
        if key in ("up", "down"):
            view.step(1 if key == "down" else -1)
        elif key in ("pageup", "pagedown"):
            self._log.scroll_back((self._log.size.height - 1) * (1 if key == "pageup" else -1))
        elif key in _PANS:
            view.pan = view.pan[0] + _PANS[key][0], view.pan[1] + _PANS[key][1]
        else:
            return False
        return True

    def idle_key(self, key: str) -> None:
        if not self.look(key):
            super().idle_key(key)

    @property
    def extra(self) -> Extra:
        if self.view.pointer:
            return "most map"
        if self.view.board.map:
            return self._extra or "map"
        return self._extra or ("sheet" if self.app.size.width >= 110 else "none")

    def _next_extra(self) -> None:
        cycle: list[Extra] = ["map", "whole map", "most map", "sheet", "none"]
        cycle = cycle[0 if self.view.board.map else 3 :]
        at, placed = cycle.index(self.extra), self._placed
        for self._extra in cycle[at + 1 :] + cycle[: at + 1]:
            self.arrange_panes()
            if self._placed != placed:  # on a wide screen, some of them come to the same
                return

    def _show_sheet(self) -> None:
        from tracker.screens.fight.sheet import SheetPage

        if self.view.selected:
            self.open_page(SheetPage(self.view, for_gm=self.for_gm))

    def arrange_panes(self) -> None:
        width, height = self.app.size
        board = self.view.board
        with suppress(Exception):  # a rule's bug: the panes report it, and undo must stay usable
            needs = Needs(
                max(len(board.units), len(board.order)) + min(3, len(board.notices)),
                order_width(self.view),
                max(self._roster.measure(roomy=width >= WIDE), len(board.pane_titles[1]) + 4),
                *map_size(self.view),
                len(board.units),
            )
            self._needs = self._needs.grown_to(needs)
        placed = arrange(width, height - 1 - BarPane.HEIGHT, self._needs, self.extra)
        if placed != self._placed:
            self._placed = placed
            self._roster.widths = max(1, placed.pools.width - 2), max(1, placed.wounds.width - 2)
            for pane, region in zip(self._panes, placed, strict=True):
                pane.display = region.width > 2 and region.height > 2
                pane.styles.offset = region.offset
                pane.styles.width, pane.styles.height = max(0, region.width), max(0, region.height)
