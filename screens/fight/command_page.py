"""Keys become commands, and a command's questions come back in the bar."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from string import ascii_letters

from tracker.encounter import Encounter, Overrulable, Result
from tracker.engine.commands import MORE, Command
from tracker.engine.errors import Illegal, Refusal
from tracker.engine.odds import TooManyOutcomes, chances
from tracker.engine.order import Order
from tracker.engine.questions import ROLL_ALL, Choice, Dial
from tracker.engine.running.step import Asked
from tracker.engine.state import Event
from tracker.engine.table import Table
from tracker.screens.drawing.clicks import UNIT
from tracker.screens.drawing.spans import Spans, wrap
from tracker.screens.fight.board import BoardPage
from tracker.screens.inputs.by_question import following, input_for
from tracker.screens.inputs.choosing import UnitInput
from tracker.screens.inputs.command_line import CommandLine
from tracker.screens.inputs.dice import DiceInput
from tracker.screens.inputs.input import Button, Input, Signal
from tracker.screens.inputs.place import CursorInput
from tracker.screens.panes.log import Logged

_STAKES_DELAY = 0.05  # lets the question be painted first
_LIBRARY_DELAY = 0.05  # lets the first paint reach the terminal
_ONWARD = frozenset(ascii_letters) - {"u", "q"}
_PLAY_ON = ("x", "X", ROLL_ALL)
_ALWAYS = (":", "?", "q", "v", "Y", "&", "tab", "ctrl+p")  # keys that work in mid-question too


class CommandPage(BoardPage):
    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self._roster.has_bar = True
        self.history: list[str] = []
        self.forcing = False  # the next command is the GM's ruling
        self._refused = False  # by the last key, so that `!` would now force it
        self._handed_on = False  # a turn has just ended itself, and n may follow out of habit
        self._dragging = False  # the mouse's button went down on the map
        self._prefix = ""  # the start of a unit's key
        self._waiting: Asked | None = None
        self._question: Input | None = None  # for the command that is half entered
        self._weighing: Input | None = None  # whose stakes are being worked out
        self.follow()

    def on_mount(self) -> None:
        self._weigh_stakes()
        if self.encounter.library.may_have_problems():
            self.call_after_refresh(self.set_timer, _LIBRARY_DELAY, self._read_library)

    def _read_library(self) -> None:
        """In a thread, since a whole bestiary would hold up the first keys."""

        def read() -> None:
            with suppress(Exception):  # it comes up again below, where it is reported
                self.encounter.library.problems()
            self.app.call_from_thread(self.attempt, self._check_library)

        self.run_worker(read, thread=True, exit_on_error=False)

    def _check_library(self) -> None:
        if not self.message and (problems := self.encounter.library.problems()):
            self.tell(f"Skipped in the library: {' '.join(problems)}", "warn")

    # Running commands

    def run(self, command: str | Order) -> None:
        self.step(lambda: self.encounter.do(command))

    def start(self, verb: str) -> None:
        """Begin a command as its key does."""
        forced, self.forcing = self.forcing, False
        nothing_to_redo = not (self.encounter.head.dropped or self.encounter.head.undone.depth)
        if verb == "redo" and nothing_to_redo and self.encounter.on_offer:
            self._offer_again()
            return
        if verb == "auto" and self.view.board.round_over:
            verb = "next"  # nobody is due, and whoever presses it means play to go on
        skipped = self.encounter.fight.active if verb == "next" and self._handed_on else None
        name = self.view.board.units[skipped].name if skipped else ""
        self.run(Order(verb, forced=forced and verb not in ("undo", "redo"), guided=True))
        self._handed_on &= verb not in ("next", "undo", "redo")
        if skipped and not self.message:
            self.tell(f"That passed {name}'s turn, which had just begun. u takes it back.", "warn")

    def step(self, act: Callable[[], Result]) -> None:
        active, self._weighing = self.encounter.fight.active, None
        try:
            result = act()
        except Overrulable as refusal:
            self._refused = True
            raise Illegal(f"{refusal} Press ! to overrule.") from None
        finally:
            self.follow()
        self._handed_on = bool(active) and self.encounter.fight.active not in (active, None)
        if result.summary:
            self.tell(result.summary)
        elif (
            (asked := self._waiting)
            and asked.midway
            and not asked.rolled
            and asked.midway.reminding
        ):
            self.tell(" ".join(asked.midway.reminding), "warn")  # while Esc can still undo it
        elif result.events and not (self.encounter.waiting or self._log_in_view()):
            self.tell(_latest(result.events, self.app.size.width * 3 // 2))
        elif grave := [e for e in self._scrolled_off(result.events) if e.tone == "bad"]:
            self.tell(_latest(grave, self.app.size.width - 2), "warn")
        elif result.dropped:
            keys = "Esc and U bring" if self.encounter.waiting else "U brings"
            self.tell(f"The half-entered command is dropped. {keys} it back, with its dice.")
        elif result.offered > 1:
            self.tell(f"U offers the {result.offered} undone commands again, with the same dice.")

    def _log_in_view(self) -> bool:
        if self._extra is None:  # only the GM's own choice of panes hides it for long
            return True
        self.arrange_panes()
        return bool(self._log.display or self.view.pointer)

    def _scrolled_off(self, events: Sequence[Event]) -> Sequence[Event]:
        """Those of a long command, such as `auto`, that the log has no room left for."""
        width, room = self._log.size
        for at in reversed(range(len(events)) if width > 4 and not self.encounter.waiting else ()):
            room -= len(wrap(events[at].text, width - 4)) * bool(events[at].text)
            if room < 0:
                return [each for each in events[: at + 1] if each.text]
        return ()

    def _offer_again(self) -> None:
        encounter = self.encounter
        ways = {"a": encounter.give_again, "s": encounter.skip, "*": encounter.give_the_rest}

        def take(answer: str) -> None:
            self.attempt(partial(self.step, ways[answer]))
            if not (self.input or self.message):  # a question or a refusal comes first
                self._offer_again()

        if offers := encounter.on_offer:
            prompt = f"Again? ({len(offers)} left) {offers[0].summary}"
            rest = "all the rest" + ", without this" * offers[0].mistake
            choices = map(Choice, ways, ("again", "skip", rest), ways)
            self.ask_choice(prompt, list(choices), take, "s" if offers[0].mistake else "a")

    def changed_elsewhere(self) -> None:
        self._refused, self._handed_on, self._prefix = False, False, ""
        if self._question:
            self.tell("The fight was changed from elsewhere, so that question is gone.", "warn")
        self.follow()

    def follow(self) -> None:
        super().follow()
        encounter = self.encounter
        if encounter.notice:
            self.tell(encounter.notice, "warn")
            encounter.notice = ""
        if isinstance(self.input, CommandLine):
            self.input.table = encounter.table()
        if isinstance(self.input, CursorInput) and self.asking:
            self.input.follow(self.view.board)
        if encounter.waiting is not self._waiting:
            waiting = self._waiting = encounter.waiting
            now = input_for(waiting.question, self.view.board) if waiting else None
            self._question = following(self._question, now)
            self._refused = False
            if self.is_mounted:
                self._weigh_stakes()

    def _weigh_stakes(self) -> None:
        """In a thread, so that typing never waits for it."""
        input, rules, fight = self._question, self.encounter.rules, self.encounter.fight
        if not isinstance(input, DiceInput) or input.roll.given:
            return
        if (stakes := input.roll.stakes) is None:
            return

        def fate(table: Table) -> str:
            if self._weighing is not input:  # it would only slow the answer that has come
                raise TooManyOutcomes
            return stakes.fate(table)

        def weigh() -> None:
            with suppress(TooManyOutcomes):
                input.fates = chances(rules, fight, fate)
                self.app.call_from_thread(self.request_redraw)

        def begin() -> None:
            if input is self._question:
                self._weighing = input
                self.run_worker(weigh, thread=True, exit_on_error=False)

        self.set_timer(_STAKES_DELAY, begin)

    # Keys

    @property
    def input(self) -> Input | None:
        return super().input or self._question

    def press(self, key: str) -> None:
        refused, self._refused = self._refused, False
        if key == "!" and refused:
            self.step(self.encounter.overrule)
        elif key in _PLAY_ON and (answer := self._playing_on()):
            self._answer(answer)
        elif isinstance(dice := self.input, DiceInput) and dice.lacks_only_enter and key in _ONWARD:
            super().press("enter")  # any other face would have been taken by now
            super().press(key)
        else:
            super().press(key)

    def point(self, button: Button, x: int, y: int) -> bool:
        input, dragging = self.input, self._dragging and button != "down"
        under = self._map.under(x, y, outside_too=dragging)
        if not (under and isinstance(input, CursorInput) and (dragging or button == "down")):
            return False
        self._dragging, self.message = button != "up", None
        self.attempt(lambda: self.respond("", input.point(button, *under)))
        return True

    def idle_key(self, key: str) -> None:
        due = self.view.board.choosing
        typed, self._prefix = self._prefix + key, ""
        keys = {self.view.board.units[unit].key: unit for unit in due.candidates} if due else {}
        verbs = {each.key: each.verb for each in self.encounter.rules.commands.values()}
        chosen = key.removeprefix(UNIT) if key.startswith(UNIT) else keys.get(typed)
        if due and chosen in due.candidates and not self.forcing:
            self.run(f"{due.verb} #{chosen}")
        elif any(each.startswith(typed) and each != typed for each in keys):
            self._prefix = typed
        elif key == "enter" and (due or self.view.board.round_over):
            self.start("next")
        elif key in ("escape", "backspace"):
            self._extra = self._extra if self.forcing or key != "escape" else None
            self.forcing = False
        elif key in verbs:
            self.start(verbs[key])
        elif key == MORE and (more := self.more):
            flee = self.encounter.rules.commands["flee"]  # it is looked for here
            self.ask_more([*more, Choice(flee.verb, key=MORE + flee.key)], self.start)
        else:
            super().idle_key(key)

    @property
    def more(self) -> list[Choice]:
        """The commands under `MORE`. Those that nobody in view could use are dim."""
        commands = self.encounter.rules.commands.values()
        return [
            Choice(each.verb, each.label, each.key, enabled=self.makes_sense(each))
            for each in commands
            if each.key[1:]
        ]

    def makes_sense(self, command: Command) -> bool:
        """For whoever acts; or if it needs no turn and is the game's own, for anyone in view."""
        fight, own = self.encounter.fight, command in self.encounter.rules.own_commands
        units = [fight.units[each] for each in self.units_in_view if each in fight.units]
        if command.turn and fight.round_over:
            return False
        if fight.active and (command.turn or not own):
            units = [fight.units[fight.active]]
        return command.available is None or any(command.available(fight, unit) for unit in units)

    def respond(self, key: str, response: str | Dial | Signal) -> None:
        if self.asking:
            super().respond(key, response)
        elif response is Signal.CANCEL and self._waiting and self._waiting.is_aside:
            self.step(self.encounter.back)
        elif response is Signal.CANCEL or (response is Signal.PASSED and key == "u"):
            typed = self._question.whole_faces if isinstance(self._question, DiceInput) else ""
            self.step(partial(self.encounter.cancel, typed))
        elif response is Signal.BACK:
            self.step(self.encounter.back)
        elif response is Signal.PASSED:
            self._beside_question(key)
        elif isinstance(response, Dial):
            self.step(partial(self.encounter.turn_dial, response))
            if response.enters:
                self.press("enter")
        elif isinstance(response, str):
            self._answer(response)

    def _beside_question(self, key: str) -> None:
        """A key that the question had no use for."""
        if key in ("up", "down") and isinstance(self._question, UnitInput):
            self.look(key)
            self._question.suggest(self.view.selected)
        elif key in _ALWAYS:
            super().idle_key(key)
        elif key == "enter":
            self.tell("This question has no default.", "warn")
        elif not self.look(key) and len(key) == 1:
            self.tell(f"{key.strip() or 'Space'} is no answer to this. Esc cancels it.", "warn")

    def _playing_on(self) -> str | None:
        """What `auto`'s own keys say to a question that it has stopped at."""
        waiting, input = self._waiting, self._question
        if not (waiting and input) or self.asking or input.begun:
            return None
        if waiting.order.verb not in ("auto", "next"):  # it starts rounds too
            return None
        return ROLL_ALL if waiting.question.roll else waiting.question.default

    def _answer(self, text: str) -> None:
        try:
            self.step(partial(self.encounter.answer, text))
        except Refusal:
            if isinstance(self._question, DiceInput):
                self._question.clear()
            raise

    # The command line

    def open_command_line(self, text: str = "") -> None:
        text, self.forcing = ("!" if self.forcing else "") + text, False
        self.ask(CommandLine(self.encounter.table(), self.history, text), self._run_line)

    def _run_line(self, line: str) -> None:
        """A refused line returns to the keys like any other, and waits in the history."""
        if line:
            self.history = [each for each in self.history if each != line] + [line]
            own = {name: a for a in self.actions() for name in (a.name, a.key) if name}
            is_own = line in own and line not in self.encounter.rules.commands
            self.attempt(own[line].run if is_own else partial(self.run, line))

    def paste(self, text: str) -> None:
        input, several = self.input, "\n" in text
        if input and not (several and isinstance(input, CommandLine)) and input.paste(text):
            return
        if not several:
            self.open_command_line(text.strip().removeprefix(":"))
            return
        text = (input.editor.text if isinstance(input, CommandLine) else "") + text
        self.asking = None
        self.step(partial(self.encounter.paste, text))

    # Drawing

    def arrange_panes(self) -> None:
        self.view.pointer = self.input.pointer if isinstance(self.input, CursorInput) else None
        about = self._waiting.question.told.about if self._waiting else ()
        self.view.involved = [unit.id for unit in about]
        super().arrange_panes()

    def status(self) -> Spans:
        dice = "auto dice · " if self.encounter.fight.auto_dice else ""
        return [(f"{dice}saved", "quiet")]

    def logged(self) -> Iterator[Logged]:
        so_far = self._waiting.events if self._waiting else []
        yield from (Logged(each.text, each.tone, "┆") for each in reversed(so_far) if each.text)
        yield from super().logged()


def _latest(events: Sequence[Event], room: int) -> str:
    """As many of the last lines as will fit in the bar, since a longer message hides the map."""
    lines = [each.text.strip() for each in events if each.text and each.kind != "routine"]
    while lines[1:] and sum(map(len, lines)) > room:
        del lines[0]
    return " ".join(lines) or events[-1].text
