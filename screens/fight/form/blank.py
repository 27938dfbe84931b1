"""One row of a form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import NODEFAULT

from tracker.engine.catalogue import Catalogue
from tracker.engine.errors import Malformed
from tracker.engine.fields import Field, Spec
from tracker.screens.fight.form.values import holds_items, in_words, read_typed

SHEET, NOW, TRACKING = "", "As it is now", "For the tracker"


@dataclass(eq=False)
class Blank:
    spec: Spec
    was: Any  # NODEFAULT if it has no value yet
    choices: Sequence[str] = ()
    group: str = SHEET
    free: bool = False  # the start of a choice may be a new word
    stand_in: str = ""  # shown while it is empty
    value: Any = field(init=False)
    touched: bool = False
    unread: str = ""  # text that was typed and makes no sense,
    problem: str = ""  # and why
    edited: bool = False  # that text began as the value's own

    def __post_init__(self) -> None:
        self.value, self.choices = self.was, self.choices or self.spec.choices
        self.shape = self.spec.shape

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def text(self) -> str:
        return self.unread or in_words(self.spec, self.value)

    @property
    def changed(self) -> bool:
        return bool(self.value != self.was)

    def beside(self, text: str, step: int) -> str:
        """The next choice, or the one that has been begun. Empty while other text is edited."""
        if text in self.choices:
            return self.choices[(self.choices.index(text) + step) % len(self.choices)]
        return next(iter(self.begun(text)), "") if step > 0 else ""

    def begun(self, text: str) -> list[str]:
        return [each for each in self.choices if each.lower().startswith(text.lower())]

    def offer(self, value: Any) -> None:
        """A value that follows from another blank's, unless the GM has given one."""
        if not self.touched:
            self.value = value

    def put(self, value: Any) -> None:
        self.value, self.touched, self.unread, self.problem = value, True, "", ""

    def fill(self, text: str, library: Catalogue) -> None:
        """Text that makes no sense is kept, to be mended."""
        if self.edited and text == self.text:
            return
        try:
            self.put(self._read(text, library))
        except Malformed as error:
            self.unread, self.problem = text, str(error)

    def preview(self, text: str, library: Catalogue) -> str:
        return in_words(self.spec, self._read(text, library), typed=text)

    def _read(self, text: str, library: Catalogue) -> Any:
        if text == in_words(self.spec, self.value):
            return self.value
        if not text:  # typed over and rubbed out again, or else cleared
            default = self.spec.fresh_default()
            clears = self.edited and (default is NODEFAULT or not default)
            return default if clears else self.value
        if not (self.free or self.shape.compound) and len(begun := self.begun(text)) == 1:
            text = begun[0]
        earlier = []
        if holds_items(self.spec):
            earlier = [*self.value, *(each for each in self.was if each not in self.value)]
        return read_typed(self.spec, text, library, earlier, edited=self.edited)


def made_up(name: str, kind: Any, about: Field, default: Any = NODEFAULT) -> Spec:
    """For a row that is no field of a struct."""
    return Spec(name, name, kind, about, default)


def grouped(blanks: Sequence[Blank]) -> list[Blank]:
    return sorted(blanks, key=lambda blank: (SHEET, NOW, TRACKING).index(blank.group))
