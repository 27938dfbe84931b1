"""A form that creates or edits a unit."""

from collections.abc import Sequence

from msgspec import NODEFAULT

from tracker.engine.errors import Illegal, Malformed, Refusal
from tracker.engine.running.step import step
from tracker.engine.state import Unit
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.fight.form.blank import Blank
from tracker.screens.fight.form.blanks_page import BlanksPage
from tracker.screens.fight.form.draft import Draft
from tracker.screens.fight.form.parts_page import page_for
from tracker.screens.pages.page import Page


class FormPage(BlanksPage):
    finishing = "save"

    def __init__(self, fight: CommandPage, unit: Unit | None) -> None:
        self._fight, self._draft = fight, Draft(fight.encounter, unit)
        self._forbidden = False  # by a rule, at the last key, so that `!` would now save it
        heading = f"Edit {unit.name}" if unit else "New unit"
        super().__init__(heading, self._draft.blanks, fight.encounter.library)

    def page_for(self, blank: Blank) -> Page:
        return page_for(blank, self.heading, self.library)

    def follow(self, blank: Blank) -> None:
        self._draft.follow(blank)

    def idle_key(self, key: str) -> None:
        forbidden, self._forbidden = self._forbidden, False
        if key == "!" and forbidden:
            self._fight.run(self._draft.order(self._draft.given).overruled())
            self.close_page()
        else:
            super().idle_key(key)

    def finish(self) -> None:
        if not (given := self._draft.given):
            return
        if empty := next((each for each in given if each.value is NODEFAULT), None):
            self.go_to(empty)
            raise Malformed(f"A {empty.name} cannot be empty.")
        # Tried first, since a refusal that came after a question would find the form closed.
        if refusal := self._refusal(given):
            self.go_to(self._at_fault(given, refusal))
            self._forbidden = isinstance(refusal, Illegal)
            raise Refusal(f"{refusal}{' Press ! to overrule.' * self._forbidden}")
        self._fight.run(self._draft.order(given))

    def _refusal(self, blanks: Sequence[Blank]) -> Refusal | None:
        """What a command with only these would meet. It changes nothing."""
        encounter = self._fight.encounter
        try:
            if blanks:
                order = self._draft.order(blanks).cleaned()
                step(encounter.rules, encounter.fight, order, catalogue=encounter.library)
        except Refusal as refusal:
            return refusal
        return None

    def _at_fault(self, given: Sequence[Blank], refusal: Refusal) -> Blank:
        """The blank without which it would pass, or at least be refused for another reason."""
        reason = str(refusal)

        def innocence(blank: Blank) -> tuple[int, bool, bool]:
            other = self._refusal([each for each in given if each is not blank])
            unnamed = blank.name not in reason.lower().replace(".", " ").split()
            needed = blank.name in ("name", "side")  # without these, `add` always fails
            rank = 0 if other is None else 2 if str(other) == reason else 1
            return rank + (needed and rank == 1), unnamed, blank is not self.current

        return min(given, key=innocence)
