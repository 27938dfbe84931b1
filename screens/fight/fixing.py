"""`z`: pick a roll, give the right dice, see what changes, and accept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_letters

from tracker.encounter.fixing import Fix
from tracker.encounter.past_rolls import Rolled
from tracker.engine.dice import split_faces
from tracker.engine.errors import Malformed
from tracker.engine.questions import TOTAL, Question
from tracker.engine.text import plural
from tracker.screens.drawing.spans import Spans, column, hint, key_lines, paragraph
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.inputs.by_question import input_for
from tracker.screens.inputs.text import TextInput
from tracker.screens.pages.listing import ListPage
from tracker.screens.pages.page import Action
from tracker.screens.pages.reader import ReaderPage


class RollsPage(ListPage[Rolled]):
    caption = "Rolls, the latest first"

    def __init__(self, fight: CommandPage) -> None:
        super().__init__()
        self._fight, self._fix = fight, Fix(fight.encounter)
        self.items = self._fix.rolls()
        if not self.items:
            raise Malformed(
                "There is no roll to put right. What auto rolls for itself is not kept."
            )

    def idle_key(self, key: str) -> None:
        if len(key) == 1 and key in ascii_letters[: len(self.items)]:
            self.at, key = ascii_letters.index(key), "enter"
        if key == "enter":
            self._ask_faces(self.items[self.at])
        elif not self.move(key) and key in ("escape", "backspace"):
            self.close_page()

    def _ask_faces(self, roll: Rolled) -> None:
        def take(text: str) -> None:
            faces = split_faces(text.replace(TOTAL, ""))
            if len(faces) == 1 and len(text) == len(roll.faces):  # as `35`, for two small dice
                faces = list(text)
            if len(faces) != len(roll.faces) or not all(map(str.isdigit, faces)):
                raise Malformed(f"Give {plural(len(roll.faces), 'face')}, as in {was}.")
            self._fix.correct(roll, faces)
            self._go_on()

        was = " ".join(roll.faces)
        prompt = f"The {roll.key} was {was}. What should it be?"
        self.ask(TextInput(Question("", prompt, "text")), take)

    def _go_on(self, answer: str | None = None) -> None:
        """A miss that is now a hit wants its damage."""
        if answer is not None:
            self._fix.answer(answer)
        if waiting := self._fix.waiting:
            question = replace(waiting.question, prompt=f"Now needed: {waiting.question.prompt}")
            self.ask(input_for(question, self._fight.view.board), self._go_on)
        else:
            self.app.switch_screen(_ChangesPage(self._fight, self._fix))

    def title_line(self, width: int) -> Spans:
        return [("Which roll was wrong?", "heading bold")]

    def item_line(self, item: Rolled, width: int) -> Spans:
        index = self.items.index(item)
        return [
            (ascii_letters[index : index + 1].ljust(2), "key bold"),
            (column(f"{item.key} {' '.join(item.faces)}", 16), "info"),
            (f" {item.line}", "plain"),
        ]

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        whole = paragraph(self.items[self.at].command.summary, "plain", width)
        keys = [hint("↑↓", "move"), hint("Enter", "or its letter, picks one")]
        keys.append(hint("Esc", "back", "quiet"))
        return [*(whole + [[]] * height)[: height - 1], *key_lines(keys, width, 1)]


class _ChangesPage(ReaderPage):
    def __init__(self, fight: CommandPage, fix: Fix) -> None:
        self._fight, self._fix = fight, fix
        super().__init__("What would change", lambda width: list(self._changes(width)))

    def _changes(self, width: int) -> Iterator[Spans]:
        fix = self._fix
        for line in list(fix.differences()) or ["No number or status changes"]:
            yield from paragraph(f"{line}.", "warn bold", width, 2)
        for command, reason in fix.left_out:
            yield from paragraph(f"Left out: {command.summary} ({reason})", "bad", width, 2)
        if fix.left_out:
            advice = "To keep those as they were played, press Esc, and mend the numbers with e."
            yield from paragraph(advice, "plain", width, 2)
        yield from [[], [("These lines would read otherwise:", "heading")]] * bool(fix.changed)
        for event in (event for command in fix.changed for event in command.events if event.text):
            yield from paragraph(event.text, event.tone, width, 3)

    def actions(self) -> Sequence[Action]:
        return [
            Action("enter", "accept", "", self._accept),
            Action("escape", "leave it as it was", "", self.close_page),
        ]

    def _accept(self) -> None:
        self.close_page()
        take = partial(self._fight.encounter.take_fix, self._fix)
        self._fight.attempt(partial(self._fight.step, take))
