"""What every form does: rows that are typed over, chosen from, or opened."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from rich.cells import cell_len

from tracker.engine.catalogue import Catalogue
from tracker.engine.errors import Malformed, Refusal
from tracker.engine.questions import Choice
from tracker.screens.drawing.clicks import Keys, clickable
from tracker.screens.drawing.spans import (
    Spans,
    column,
    flow,
    hint,
    key_lines,
    paragraph,
    sentences_within,
)
from tracker.screens.fight.form.blank import Blank
from tracker.screens.inputs.editor import Editor
from tracker.screens.pages.listing import ListPage
from tracker.screens.pages.page import Page

_ASTRAY = re.compile(r"[0-9]/[a-z]$")  # the slash was no range's, but to find a field
_WIDEST_VALUES = 48
_MANY = 16  # rows, of which some are then out of sight


class BlanksPage(ListPage[Blank]):
    """Typing replaces a value. → opens a list, steps through choices, or edits the old text."""

    spare_lines = 4
    finishing = "done"  # what Enter does

    def __init__(self, heading: str, blanks: Sequence[Blank], library: Catalogue) -> None:
        super().__init__()
        self.heading, self.items, self.library = heading, blanks, library
        self._editor: Editor | None = None  # once the current blank has been touched

    # What a form gives

    def finish(self) -> None:
        """Every blank makes sense by itself. A refusal keeps the form open."""
        raise NotImplementedError

    def page_for(self, blank: Blank) -> Page:
        """Where a list, a map or a struct is edited part by part."""
        raise NotImplementedError

    def follow(self, blank: Blank) -> None:
        """Fill in what follows from a blank that has just been left."""

    # Keys

    def idle_key(self, key: str) -> None:
        blank, step = self.items[self.at], {"left": -1, "right": 1}.get(key, 0)
        editor, compound = self._editor, blank.shape.compound
        if key == "escape":
            self.close_page()
        elif key in ("enter", "tab") and (sought := self._sought(blank)) is not None:
            self._editor, self.at = None, sought
        elif key == "enter":
            self._leave(blank)
            self._check(self.items)
            self.finish()
            self.close_page()
        elif self.move({"tab": "down", "shift+tab": "up"}.get(key, key)):
            self._leave(blank)
        elif compound and key == "right" and (not editor or editor.at == len(editor.text)):
            self._leave(blank)
            self._check([blank] * bool(blank.problem))
            self.open_page(self.page_for(blank))
        elif step and not compound and (choice := blank.beside(self._text(blank), step)):
            self._editor = Editor(choice)
        elif key == "/" and self._may_find(blank):
            self._leave(blank)
            self._find()
        elif editor and len(key) == 1 and _ASTRAY.search(editor.text + key) and compound:
            editor.press("backspace")
            self._leave(blank)
            self._find()
            self.press(key)
        elif key == "," and not editor and blank.shape.kind in ("list", "map"):
            self._edit(blank).insert(", " if blank.text else "")
        elif editor or len(key) > 1:
            (editor or self._edit(blank)).press(key)
        else:
            self._type_over(blank).press(key)

    def _sought(self, blank: Blank) -> int | None:
        """Lists filter as one types, so people type `upp` over a name, meaning to go there."""
        typed = self._editor.text if self._editor and blank.name == "name" and blank.was else None
        names = [each.name for each in self.items]
        return names.index(typed) if typed in names[1:] else None

    def _may_find(self, blank: Blank) -> bool:
        """Unless a slash could be part of what is being typed."""
        if not self._editor or blank.shape.kind in ("number", "flag", "word"):
            return True
        return blank.shape.kind == "list" and not self._editor.text[-1:].isdigit()

    def _find(self) -> None:
        names = [each.name for each in self.items]

        def go(name: str) -> None:
            self.at = names.index(name)

        choices = [Choice(each.name, detail=each.spec.field.help) for each in self.items]
        self.ask_choice("Go to which field?", choices, go)

    def clicked(self, index: int) -> Keys:
        """A second click opens a list, steps through choices or edits the text."""
        if index == self.at:
            return ["right"]
        self._leave(self.items[self.at])
        self.at = index
        return []

    def _choose(self, choice: str) -> Keys:
        self._editor = Editor(choice)
        return []

    def paste(self, text: str) -> None:
        blank = self.items[self.at]
        lines = text.strip().split("\n")
        (self._editor or self._type_over(blank)).insert(
            (", " if blank.shape.compound else " ").join(lines)
        )

    def _text(self, blank: Blank) -> str:
        return self._editor.text if self._editor else blank.text

    def _edit(self, blank: Blank) -> Editor:
        blank.edited = blank.edited or not blank.unread
        self._editor = Editor(blank.text)
        return self._editor

    def _type_over(self, blank: Blank) -> Editor:
        blank.edited, self._editor = False, Editor()
        return self._editor

    def _leave(self, blank: Blank) -> None:
        if editor := self._editor:
            self._editor = None
            if editor.text.strip() or blank.edited or blank.unread:
                blank.fill(editor.text.strip(), self.library)
                self.follow(blank)

    def _check(self, blanks: Sequence[Blank]) -> None:
        for blank in blanks:
            if blank.problem:
                self.go_to(blank)
                raise Malformed(blank.problem)

    def go_to(self, blank: Blank) -> None:
        """To a fault. A list is long to type again, so the next key does not replace it."""
        self.at = self.items.index(blank)
        if blank.shape.compound:
            self._edit(blank)

    # Drawing

    def title_line(self, width: int) -> Spans:
        return [(self.heading, "heading bold")]

    def heading_before(self, index: int) -> str:
        group = self.items[index].group
        return group if group != self.items[index - 1].group else ""

    def item_line(self, item: Blank, width: int) -> Spans:
        names = max(len(each.name) for each in self.items) + 3
        label = (column(item.name + "…" * item.shape.compound, names), "info")
        text = item.text or item.stand_in
        if item is self.current:
            editor, ghost = (self._editor, "") if self._editor else (Editor(), text)
            return [label, *editor.line(width - names, ghost)]
        ink = "bad bold" if item.problem else "warn bold" if item.changed else "plain"
        values = min(_WIDEST_VALUES, width // 5 if width < 120 else width // 3)
        if cell_len(text) >= values:
            return [label, (text, ink)]
        about = sentences_within(item.spec.field.help, width - names - values)
        return [label, (column(text, values), ink), (about, "quiet")]

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        blank = self.items[self.at]
        help_ = blank.spec.field.help or "may be left empty"
        about = paragraph(f"{blank.name}: {help_}", "plain", width)[:2]
        if understood := self._understood(blank):
            about.append([("= ", "quiet"), (understood, "good")])
        else:
            choices = (clickable(each, partial(self._choose, each)) for each in blank.choices)
            about += flow(([(each, "info")] for each in choices), width, most=1)
        keys = [hint("Tab ↑↓", "field"), *self._hints(blank), hint("Enter", self.finishing)]
        keys[1:1] = [hint("/", "find")] * (len(self.items) > _MANY and self._may_find(blank))
        keys.append(hint("Esc", "cancel", "quiet"))
        return [*(about + [[]] * height)[: height - 1], *key_lines(keys, width, 1)]

    def _understood(self, blank: Blank) -> str:
        """What the text so far would come to."""
        with suppress(Refusal):  # it is only half typed
            if self._editor and self._editor.text and blank.shape.compound:
                return blank.preview(self._editor.text.strip(), self.library)
        return ""

    def _hints(self, blank: Blank) -> list[Spans]:
        if not blank.shape.compound:
            return [hint("←→", "choose") if blank.choices else hint("→", "edit the old value")]
        if blank.shape.kind == "item":
            return [hint("→", "open")]
        more = [hint(",", "add"), hint("←", "edit")] if blank.text and not self._editor else []
        return [hint("→", "open the list"), *more]
