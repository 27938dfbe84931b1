"""What every page has: a title line, a bar, keys declared once, and one way to ask."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from tracker.crashes import report
from tracker.engine.errors import Refusal
from tracker.engine.meanings import Tone
from tracker.engine.questions import Choice, Dial, Question
from tracker.screens.drawing.spans import Spans, hint, key_lines, paragraph, wrap
from tracker.screens.drawing.themed_app import ThemedApp
from tracker.screens.inputs.by_question import input_for
from tracker.screens.inputs.input import Button, Input, Signal
from tracker.screens.panes.pane import Pane
from tracker.screens.panes.simple import BarPane, ChoicesPane, TitlePane

KEY_NAMES = {"escape": "Esc", "enter": "Enter", "tab": "Tab", "ctrl+p": "^P"}


class Action(NamedTuple):
    """Something a page does by itself, as opposed to a command of the fight's."""

    key: str
    name: str
    help: str
    run: Callable[[], object]

    @property
    def hint(self) -> Spans:
        return hint(KEY_NAMES.get(self.key, self.key), self.name)


class Asking(NamedTuple):
    input: Input
    then: Callable[[str], object]


class Page(Screen[None], inherit_bindings=False):
    for_gm = True
    idle_height = BarPane.HEIGHT  # of the bar, with no question or message in it

    def __init__(self) -> None:
        super().__init__()
        self.message: tuple[str, Tone] | None = None  # shown until the next key
        self.asking: Asking | None = None
        self._bar = BarPane(self._bar_lines)
        self._choices = ChoicesPane(self._above_bar)
        self._redraw_due = False

    @property
    def tracker(self) -> ThemedApp:
        return cast(ThemedApp, self.app)

    # What a page gives

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def title_line(self, width: int) -> Spans:
        raise NotImplementedError

    def actions(self) -> Sequence[Action]:
        return ()

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        """The bar, when no question is open."""
        return key_lines((action.hint for action in self.actions() if action.key), width, height)

    def arrange_panes(self) -> None:
        """Size the panes for the terminal and what there is to show."""

    def idle_key(self, key: str) -> None:
        for action in self.actions():
            if action.key == key:
                action.run()
                return

    # Keys

    @property
    def input(self) -> Input | None:
        return self.asking.input if self.asking else None

    def press(self, key: str) -> None:
        if key in ("ctrl+q", "ctrl+c"):
            self.tracker.leave()
        elif self.input is None:
            self.idle_key(key)
        else:
            self.respond(key, self.input.press(key))

    def respond(self, key: str, response: str | Dial | Signal) -> None:
        asking = self.asking
        if response in (Signal.BACK, Signal.CANCEL):
            self.asking = None
        elif asking and isinstance(response, str):
            self.asking = None
            try:
                asking.then(response)
            except Refusal:
                self.asking = asking  # so that the answer can be mended
                raise

    def point(self, button: Button, x: int, y: int) -> bool:
        """For a page on which the mouse drags. False if it had no use for this."""
        return False

    def click(self, x: int, y: int) -> None:
        panes = (each for each in reversed(self.walk_children(Pane)) if each.display)
        if pane := next((each for each in panes if each.content_region.contains(x, y)), None):
            inside = pane.content_region
            for key in pane.keys_at(x - inside.x, y - inside.y) or ():
                self.press(key)

    def paste(self, text: str) -> None:
        if self.input:
            self.input.paste(text)

    def ask(self, question: Question | Input, then: Callable[[str], object]) -> None:
        self.asking = Asking(question if isinstance(question, Input) else input_for(question), then)

    def ask_text(self, prompt: str, default: str | None, then: Callable[[str], object]) -> None:
        self.ask(Question("", prompt, "text", default=default), then)

    def ask_choice(
        self,
        prompt: str,
        choices: Sequence[Choice],
        then: Callable[[str], object],
        default: str | None = None,
    ) -> None:
        self.ask(Question("", prompt, "choice", choices=choices, default=default), then)

    def ask_more(self, choices: Sequence[Choice], then: Callable[[str], object]) -> None:
        """The commands under `MORE`, each by the second of its two keys. A refusal closes it."""
        keyed = [each._replace(key=each.key[1:]) for each in choices]
        self.ask_choice("Which?", keyed, lambda value: self.attempt(lambda: then(value)))

    def tell(self, text: str, tone: Tone = "info") -> None:
        self.message = text, tone

    def attempt(self, act: Callable[[], object]) -> None:
        """Do something and redraw. Whatever goes wrong, the app stays up and says so."""
        try:
            act()
        except Refusal as refusal:
            self.tell(str(refusal), "bad")
        except OSError as error:
            self.tell(f"{error.filename or 'The disk'}: {error.strerror}.", "bad")
        except Exception as error:
            self.tell(report(error), "bad")
        self.request_redraw()

    def open_page(self, page: "Page") -> None:
        self.app.push_screen(page)

    def close_page(self) -> None:
        if len(self.app.screen_stack) > 1:
            self.app.pop_screen()
        else:
            self.tracker.leave()

    def choose_theme(self) -> None:
        app = self.tracker
        choices = [Choice(name) for name in app.themes.names]
        self.ask_choice("Which theme?", choices, app.use_theme, app.palette.name)

    # Drawing

    def compose(self) -> ComposeResult:
        yield TitlePane(lambda width, _: [self.title_line(width)])
        yield from self.body()
        yield self._bar
        yield self._choices
        self._arrange()

    def _bar_lines(self, width: int, height: int) -> list[Spans]:
        lines: list[Spans] = []
        if self.message:
            text, tone = self.message
            lines = paragraph(text, f"{tone} bold", width)
        if len(lines) > height - 2:  # too long for the bar, so it is shown above it
            lines = []
        draw = self.input.lines if self.input else self.idle_lines
        return lines + draw(width, height - len(lines))

    def _long_message(self, width: int) -> list[Spans]:
        text, tone = self.message or ("", "plain")
        lines = paragraph(text, f"{tone} bold", width)
        return lines if len(wrap(text, self.app.size.width - 2)) > BarPane.HEIGHT - 2 else []

    def _above_bar(self, width: int, height: int) -> list[Spans]:
        listed = self.input.list_lines(width, height) if self.input else []
        return self._long_message(width) or listed

    def request_redraw(self) -> None:
        """After the keys that are already waiting, so that a burst is drawn once."""
        if not self._redraw_due:
            self._redraw_due = True
            self.app.call_later(self._redraw)

    def _redraw(self) -> None:
        self._redraw_due = False
        if self.is_mounted and self.is_attached and self.is_active:
            self._arrange()
            for pane in self.walk_children(Pane):
                pane.redraw()

    def _arrange(self) -> None:
        room = self.app.size.height - BarPane.HEIGHT
        wanted = len(self._long_message(self.app.size.width - 4))
        wanted = wanted or (self.input.list_height if self.input else 0)
        height = min(room - 1, wanted + 2) if wanted else 0
        self._bar.styles.height = BarPane.HEIGHT if self.input or self.message else self.idle_height
        self._choices.display = bool(height)
        if height:
            self._choices.styles.height = height
            self._choices.styles.offset = (0, room - height)
        self.arrange_panes()

    def on_resize(self) -> None:
        self._arrange()

    def on_screen_resume(self) -> None:
        self.request_redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.request_redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.request_redraw()
