"""The small forms: for a struct, an item of a list, or a map whose keys are fixed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, get_args

from msgspec import NODEFAULT

from tracker.engine.catalogue import Catalogue, filled_in, item_kind
from tracker.engine.errors import Malformed
from tracker.engine.fields import Field, Spec, is_struct, optional, read_struct, specs
from tracker.engine.text import read_name
from tracker.engine.tree import as_pairs, as_text
from tracker.screens.fight.form.blank import NOW, SHEET, Blank, grouped, made_up
from tracker.screens.fight.form.blanks_page import BlanksPage
from tracker.screens.fight.form.items_page import ItemsPage, Keep
from tracker.screens.fight.form.values import as_tree, read_typed, resized
from tracker.screens.pages.page import Page


def page_for(blank: Blank, heading: str, library: Catalogue) -> Page:
    """The page that a blank with parts opens."""
    spec, heading = blank.spec, f"{heading} › {blank.name}"
    held = None if blank.value is NODEFAULT else blank.value
    if blank.shape.kind == "item":
        return StructPage(heading, spec, held, blank.put, library)
    if blank.shape.kind == "map" and blank.shape.choices:
        return _by_key(heading, spec, held or {}, blank.put, library)
    return ItemsPage(heading, blank, partial(_item_form, heading, spec, library))


class PartsPage(BlanksPage):
    """`keep` takes the values of the blanks that have one, by attribute."""

    def __init__(
        self,
        heading: str,
        blanks: Sequence[Blank],
        library: Catalogue,
        keep: Callable[[dict[str, Any]], None],
        *,
        all_needed: bool = True,
    ) -> None:
        super().__init__(heading, blanks, library)
        self._keep, self._all_needed = keep, all_needed

    def page_for(self, blank: Blank) -> Page:
        return page_for(blank, self.heading, self.library)

    def finish(self) -> None:
        given = {
            each.spec.attribute: each.value for each in self.items if each.value is not NODEFAULT
        }
        if not any(each.changed for each in self.items):
            return
        for blank in self.items if self._all_needed else ():
            if blank.value is NODEFAULT:
                self.go_to(blank)
                raise Malformed(f"It needs {blank.name}: {blank.spec.field.help}.")
        try:
            self._keep(given)
        except Malformed as error:
            words = str(error).replace(":", " ").replace(".", " ").split()
            named = (each for word in words for each in self.items if each.name == word)
            self.go_to(next(named, self.items[0]))
            raise


class StructPage(PartsPage):
    def __init__(self, heading: str, spec: Spec, old: Any, keep: Keep, library: Catalogue) -> None:
        kind, section = item_kind(spec), spec.field.catalogue
        self._spec, self._old = spec, old
        self._entries = library.section(section) if section and old is None else {}
        sizes = {each.field.out_of for each in specs(kind).values()}
        self._blanks: dict[str, Blank] = {}
        for part in specs(kind).values():
            unset = part.name in sizes or (part.name == "name" and section)
            was = (
                getattr(old, part.attribute)
                if old
                else NODEFAULT
                if unset
                else part.fresh_default()
            )
            blank = Blank(part, was, group=SHEET if part.field.scope == "sheet" else NOW)
            if part.name == "name":
                blank.choices, blank.free = list(self._entries), True
            self._blanks[part.name] = blank
        blanks = sorted(
            self._blanks.values(), key=lambda it: (it.name != "name", not it.shape.needed)
        )
        super().__init__(heading, grouped(blanks), library, lambda given: keep(kind(**given)))

    def follow(self, blank: Blank) -> None:
        if blank.name == "name" and self._entries:
            self._start_from(blank)
        for left in self.items:
            if left.spec.field.out_of:
                self._fit(left, self._blanks[left.spec.field.out_of])

    def finish(self) -> None:
        """A name that comes alone may begin one of the library's, or be the whole in one line."""
        typed = [each for each in self.items if each.touched]
        if [each.name for each in typed] == ["name"] and self._entries:
            name = typed[0]
            if len(begun := name.begun(name.text)) == 1:
                name.put(begun[0])
                self._start_from(name)
            elif self._spec.shape.kind == "list":
                with suppress(Malformed):
                    self._take(name, read_typed(self._spec, name.text, self.library)[0])
        super().finish()

    def _start_from(self, name: Blank) -> None:
        """The library's entry of that name, if there is one. A later name keeps its figures."""
        with suppress(Malformed):
            if entry := filled_in(self._spec, {"name": name.text}, self._entries):
                self._take(name, read_struct(item_kind(self._spec), entry, name.text))

    def _take(self, name: Blank, model: Any) -> None:
        name.put(model.name)
        for blank in self.items:
            blank.offer(getattr(model, blank.spec.attribute))

    def _fit(self, left: Blank, size: Blank) -> None:
        """Whichever of the two has not been typed follows the other."""
        had, held = (left.was, size.was) if self._old else (0, 0)
        if size.touched and size.value is not NODEFAULT:
            left.offer(resized(had, held, size.value))
        elif left.touched and left.value is not NODEFAULT:
            size.offer(max(held, left.value) if left.changed else size.was)


def _item_form(heading: str, spec: Spec, library: Catalogue, old: Any, keep: Keep) -> Page:
    heading += " › new" if old is None else ""
    kind, about = get_args(optional(spec.kind)[0])[-1], spec.field
    if spec.shape.kind == "list" and is_struct(kind):
        return StructPage(heading, spec, old, keep, library)
    value = made_up("value", kind, Field(about.help, low=about.low, high=about.high))
    if spec.shape.kind == "list":
        blanks = [Blank(value, NODEFAULT if old is None else old)]
        return PartsPage(heading, blanks, library, lambda given: keep(given["value"]))
    key = Field("what it is called", read=lambda tree: read_name(as_text(tree, "name")))
    was = old or (NODEFAULT, NODEFAULT)
    blanks = [Blank(made_up("name", str, key), was[0]), Blank(value, was[1])]
    return PartsPage(heading, blanks, library, lambda given: keep(tuple(given.values())))


def _by_key(heading: str, spec: Spec, old: dict[str, Any], keep: Keep, library: Catalogue) -> Page:
    """A row for every key, each read and written as the whole map would have it."""

    def row(key: str) -> Blank:
        about = Field(
            "",
            read=lambda tree: spec.read({key: tree})[key],
            write=lambda value: as_pairs(as_tree(spec, {key: value}), key)[key],
        )
        return Blank(
            made_up(key, get_args(optional(spec.kind)[0])[1], about), old.get(key, NODEFAULT)
        )

    return PartsPage(heading, list(map(row, spec.shape.choices)), library, keep, all_needed=False)
