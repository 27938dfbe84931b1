"""The app: it hands every key, in order, to the page on top."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import methodcaller
from typing import Any

from rich.console import RenderableType
from textual import events
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen

from tracker.crashes import report
from tracker.screens.drawing.palette import SHIPPED
from tracker.screens.drawing.themed_app import ThemedApp
from tracker.screens.inputs.input import Button
from tracker.screens.pages.page import Page
from tracker.screens.panes.pane import Pane
from tracker.screens.terminal import keyboard, link
from tracker.screens.terminal.filters import AsciiOnly, Colourless
from tracker.screens.terminal.repaint import ChopsUpdate, LateStart
from tracker.screens.terminal.wire import shorten

_BUTTONS: dict[type, Button] = {
    events.MouseDown: "down",
    events.MouseMove: "held",
    events.MouseUp: "up",
}


class TrackerApp(ThemedApp, inherit_bindings=False):
    CSS_PATH = SHIPPED / "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # ours is in the bar, where keys in a burst keep their order
    ALLOW_SELECT = False
    TITLE = "Encounter tracker"

    def __init__(self, first: Callable[[], Page], *, ascii_only: bool = False) -> None:
        self._line_filters: list[LineFilter] = [AsciiOnly()] if ascii_only else []
        if os.environ.get("NO_COLOR"):
            self._line_filters.append(Colourless())
        super().__init__()
        self._first = first
        self.last_words = ""  # about a crash, for when the terminal is restored

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    def get_default_screen(self) -> Page:
        page = self._first()
        if self.themes.problems and page.for_gm:
            page.tell(" ".join(self.themes.problems), "warn")
        return page

    def get_driver_class(self) -> type[Driver]:
        class Thrifty(super().get_driver_class()):  # type: ignore[misc]
            def write(self, data: str) -> None:
                super().write(shorten(keyboard.ask_for_plain_keys(data)))

        return Thrifty

    def on_mount(self) -> None:
        with suppress(NotImplementedError, RuntimeError):  # Windows, or not the main thread
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    async def on_event(self, event: events.Event) -> None:
        # Textual's own route, through each widget's queue, reorders keys that arrive together.
        if isinstance(event, events.Key):
            key = event.character if event.is_printable and event.character else event.key
            self._hand_over(methodcaller("press", key))
        elif isinstance(event, events.Paste):
            self._hand_over(
                lambda page: page.paste(event.text.replace("\r\n", "\n").replace("\r", "\n"))
            )
        elif isinstance(event, events.MouseEvent) and self._pointed(event):
            return
        elif not isinstance(event, events.MouseMove | events.AppBlur | events.AppFocus):
            await super().on_event(event)

    def _pointed(self, event: events.MouseEvent) -> bool:
        page, button = self.screen, _BUTTONS.get(type(event))
        if not (button and isinstance(page, Page) and (event.button == 1 or button == "up")):
            return False
        x, y = int(event.screen_x), int(event.screen_y)
        if not page.point(button, x, y) and button == "down":
            self._hand_over(lambda page: page.click(x, y))
        return True

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = LateStart(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)

    def _hand_over(self, act: Callable[[Page], None]) -> None:
        page = self.screen
        if isinstance(page, Page) and not self.leaving:
            page.message = None
            page.attempt(lambda: act(page))

    def use_theme(self, name: str) -> None:
        super().use_theme(name)
        for page in self.screen_stack:
            for pane in page.query(Pane):
                pane.recolour()

    def go_home(self) -> None:
        from tracker.screens.home import HomePage

        if self.screen_stack[1:]:
            self.pop_screen()
        else:
            self.push_screen(HomePage())

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback with every local variable, and so every secret."""
        self._exception = error  # a test's pilot raises it again
        self.exit(return_code=1)
        self.last_words = report(error)


def run_app(first: Callable[[], Page], *, mouse: bool, ascii_only: bool) -> int:
    """Run until the GM leaves, and give the exit status."""
    keyboard.install()
    link.draw_on_terminal()
    link.exit_on_hang_up()
    app = TrackerApp(first, ascii_only=ascii_only or link.wants_ascii())
    app.run(mouse=mouse)
    if app.last_words:
        print(app.last_words, file=sys.stderr)
    return app.return_code or 0
