"""A list that the GM adds to. What is done here is held by its blank until the form is saved."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.cells import cell_len

from tracker.engine.fields import refuse_twins, write_value
from tracker.engine.tree.short.writing import unshown
from tracker.screens.drawing.spans import Spans, column, paragraph
from tracker.screens.fight.form.blank import Blank
from tracker.screens.fight.form.values import as_tree, in_words
from tracker.screens.pages.listing import ListPage
from tracker.screens.pages.page import Action, Page

Keep = Callable[[Any], None]
_OTHER_KEYS = {
    "right": "enter",
    "e": "enter",
    "+": "a",
    ",": "a",
    "delete": "d",
    "-": "d",
    "left": "escape",
}


class ItemsPage(ListPage[Any]):
    """The items of a map are its pairs. `form_for` takes an item, or None for a new one."""

    empty = "None yet."

    def __init__(self, heading: str, blank: Blank, form_for: Callable[[Any, Keep], Page]) -> None:
        super().__init__()
        self._heading, self._blank, self._form_for = heading, blank, form_for
        self._is_map = blank.shape.kind == "map"
        self.items = list(
            blank.value.items() if isinstance(blank.value, dict) else blank.value or ()
        )
        self._undone: list[tuple[Sequence[Any], int]] = []

    def actions(self) -> Sequence[Action]:
        chosen = [
            Action("enter", "edit", "", self._edit),
            Action("d", "remove", "", self._remove),
            *[Action("f", "put first", "", self._put_first)] * bool(self.items[1:]),
        ]
        return [
            Action("a", "add", "", self._add),
            *(chosen if self.items else []),
            *[Action("u", "undo", "", self._undo)] * bool(self._undone),
            Action("escape", "back to the form", "", self.close_page),
        ]

    def idle_key(self, key: str) -> None:
        key = {"tab": "down", "shift+tab": "up", **_OTHER_KEYS}.get(key, key)
        super().idle_key("a" if key == "enter" and not self.items else key)

    def _add(self) -> None:
        self._open(None, len(self.items))

    def _edit(self) -> None:
        self._open(self.current, self.at)

    def _open(self, item: Any, at: int) -> None:
        def keep(new: Any) -> None:
            self._change([*self.items[:at], new, *self.items[at + 1 :]], at)

        self.open_page(self._form_for(item, keep))

    def _others(self) -> list[Any]:
        return [*self.items[: self.at], *self.items[self.at + 1 :]]

    def _remove(self) -> None:
        self._change(self._others(), self.at)

    def _put_first(self) -> None:
        self._change([self.current, *self._others()], 0)

    def _change(self, items: list[Any], at: int) -> None:
        spec = self._blank.spec
        if self._is_map:
            refuse_twins([str(key) for key, _ in items], f"of its {spec.name}", "")
        spec.read(as_tree(spec, self._whole(items)))  # it refuses twins, for one
        self._undone.append((self.items, self.at))
        self._hold(items, at)

    def _undo(self) -> None:
        self._hold(*self._undone.pop())

    def _hold(self, items: Sequence[Any], at: int) -> None:
        self.items, self.at = items, max(0, min(at, len(items) - 1))
        self._blank.put(self._whole(items))

    def _whole(self, items: Sequence[Any]) -> Any:
        return dict(items) if self._is_map else list(items)

    # Drawing

    def _summary(self, item: Any) -> str:
        return in_words(self._blank.spec, self._whole([item]))

    def _details(self, item: Any) -> str:
        shape, tree = self._blank.shape.inner[0], write_value(item)
        return " · ".join(unshown(shape, tree)) if isinstance(tree, dict) else ""

    def title_line(self, width: int) -> Spans:
        return [(self._heading, "heading bold")]

    def item_line(self, item: Any, width: int) -> Spans:
        if not (details := self._details(item)):
            return [(self._summary(item), "plain")]
        names = min(width // 2, max(cell_len(self._summary(each)) for each in self.items[:50]) + 2)
        return [(column(self._summary(item), names), "plain"), (details, "quiet")]

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        details = self._details(self.current) if self.items else ""
        about = paragraph(
            details or f"{self._blank.name}: {self._blank.spec.field.help}", "plain", width
        )
        return [*(about + [[]] * height)[: height - 1], *super().idle_lines(width, 1)]
