"""A form that creates or edits a unit, built from the rule set's own fields."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from rich.cells import cell_len

from tracker.encounter import Encounter
from tracker.engine.errors import Refusal, quoted
from tracker.engine.fields import Spec, inline, specs, write_value
from tracker.engine.order import FIELD_MARK, Order
from tracker.engine.questions import reference
from tracker.engine.state import Unit
from tracker.screens.drawing.spans import (
    Spans,
    column,
    flow,
    hint,
    key_lines,
    paragraph,
    sentences_within,
)
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.inputs.editor import Editor
from tracker.screens.pages.listing import ListPage

_SHEET, _NOW, _TRACKING = "", "As it is now", "For the tracker"
_ARGUMENTS = ("name", "side", "count", "template")  # of `add`; the rest are fields


@dataclass
class Blank:
    name: str
    help: str
    was: str = ""  # the present value, or the default
    choices: Sequence[str] = ()
    group: str = _SHEET
    typed: str | None = None

    @property
    def value(self) -> str:
        return self.was if self.typed is None else self.typed

    def begun(self, text: str) -> list[str]:
        return [each for each in self.choices if each.lower().startswith(text.lower())]

    def beside(self, text: str, step: int) -> str:
        """The next choice, or the one that has been begun. Empty while other text is edited."""
        if text in self.choices:
            return self.choices[(self.choices.index(text) + step) % len(self.choices)]
        return next(iter(self.begun(text)), "") if step > 0 else ""

    def fill(self, text: str) -> None:
        """The start of a choice stands for it, except that a side may always be a new one."""
        begun = self.begun(text) if text and self.name != "side" else []
        self.typed = begun[0] if len(begun) == 1 else text


def blanks_for(encounter: Encounter, unit: Unit | None) -> list[Blank]:
    fields = [
        spec
        for spec in specs(encounter.rules.unit_type).values()
        if spec.name != "conditions" and (unit or spec.field.scope == "sheet")
    ]
    blanks = [_blank(encounter, unit, spec) for spec in fields]
    if unit:
        named, settings = {blank.name for blank in blanks}, encounter.rules.settings.items()
        blanks += [Blank(name, it.help, group=_NOW) for name, it in settings if name not in named]
    else:
        templates = list(encounter.library.section("templates"))
        blanks[1].was = encounter.fight.opposition if encounter.fight.sides else "party"
        blanks[2:2] = [
            Blank("count", "how many of them", "1"),
            Blank("template", "fills in the fields that you leave alone", "", templates),
        ]
    return sorted(blanks, key=lambda blank: (_SHEET, _NOW, _TRACKING).index(blank.group))


def _blank(encounter: Encounter, unit: Unit | None, spec: Spec) -> Blank:
    known = {"side": encounter.fight.sides, "tactic": list(encounter.rules.tactics)}
    section = spec.field.catalogue
    choices = known.get(spec.name, list(encounter.library.section(section)) if section else ())
    if unit:
        was = inline(spec.write(unit))
    elif spec.default is msgspec.NODEFAULT:
        was = ""
    else:
        was = inline((spec.field.write or write_value)(spec.default))
    group = _SHEET if spec.field.scope == "sheet" else _NOW
    if spec.name in specs(Unit) and spec.name not in _ARGUMENTS:
        group = _TRACKING
    was = "" if was in ("{}", "[]") else was
    return Blank(spec.name, spec.field.help, was, choices or spec.choices, group)


class FormPage(ListPage[Blank]):
    """Typing replaces a value; → steps through its choices, or brings it in to be edited."""

    spare_lines = 4

    def __init__(self, fight: CommandPage, unit: Unit | None) -> None:
        super().__init__()
        self._fight, self._unit = fight, unit
        self._editor: Editor | None = None  # once the current blank has been touched
        self.items = blanks_for(fight.encounter, unit)

    def idle_key(self, key: str) -> None:
        blank, step = self.items[self.at], {"left": -1, "right": 1}.get(key, 0)
        text = self._editor.text if self._editor else blank.value
        if key == "escape":
            self.close_page()
        elif key == "enter":
            self._leave(blank)
            self._save()
        elif self.move({"tab": "down", "shift+tab": "up"}.get(key, key)):
            self._leave(blank)
        elif step and (choice := blank.beside(text, step)):
            self._editor = Editor(choice)
        else:
            self._editor = self._editor or Editor("" if len(key) == 1 else text)
            self._editor.press(key)

    def _leave(self, blank: Blank) -> None:
        if self._editor:
            blank.fill(self._editor.text.strip())
        self._editor = None

    def paste(self, text: str) -> None:
        self._editor = self._editor or Editor()
        self._editor.insert(text.strip())

    def _save(self) -> None:
        try:
            if order := self._edit(self._unit) if self._unit else self._addition():
                self._fight.run(order)
        except Refusal as refusal:
            self._go_to_fault(str(refusal))
            raise
        self.close_page()

    def _edit(self, unit: Unit) -> Order | None:
        changed = {FIELD_MARK + it.name: it.value for it in self.items if it.value != it.was}
        return Order("set", arguments={"units": reference(unit), **changed}) if changed else None

    def _addition(self) -> Order:
        typed = {each.name: each.typed for each in self.items if each.typed}
        given = {"name": typed.get("template", "").capitalize(), "side": self.items[1].was, **typed}
        marked = {("" if key in _ARGUMENTS else FIELD_MARK) + key: given[key] for key in given}
        return Order("add", arguments=marked)

    def _go_to_fault(self, reason: str) -> None:
        """To the blank whose text the refusal quotes, or else that it names."""
        typed = [(index, each) for index, each in enumerate(self.items) if each.typed]
        quoting = (index for index, each in typed if quoted(each.value) in reason)
        naming = (index for index, each in typed if each.name in reason.lower().split())
        self.at = next(quoting, next(naming, self.at))

    def title_line(self, width: int) -> Spans:
        return [(f"Edit {self._unit.name}" if self._unit else "New unit", "heading bold")]

    def heading_before(self, index: int) -> str:
        group = self.items[index].group
        return group if group != self.items[index - 1].group else ""

    def item_line(self, item: Blank, width: int) -> Spans:
        names = max(len(each.name) for each in self.items) + 2
        label = (column(item.name, names), "info")
        if item is self.current:
            editor, ghost = (self._editor, "") if self._editor else (Editor(), item.value)
            return [label, *editor.line(width - names, ghost)]
        ink, values = "plain" if item.value == item.was else "warn bold", width // 5
        if cell_len(item.value) >= values:
            return [label, (item.value, ink)]
        about = sentences_within(item.help, width - names - values)
        return [label, (column(item.value, values), ink), (about, "quiet")]

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        blank = self.items[self.at]
        about = paragraph(f"{blank.name}: {blank.help}", "plain", width)[:2]
        about += flow(([(each, "info")] for each in blank.choices), width, most=1)
        keys = [
            hint("Tab ↑↓", "field"),
            hint("←→", "choose") if blank.choices else hint("→", "edit the old value"),
            hint("Enter", "save"),
            hint("Esc", "cancel", "quiet"),
        ]
        return [*(about + [[]] * height)[: height - 1], *key_lines(keys, width, 1)]
