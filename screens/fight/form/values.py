"""A field's value as a form shows it, as it is typed, and as a command takes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import NODEFAULT
from msgspec.structs import replace

from tracker.engine.catalogue import Catalogue, filled_in, item_kind, look_up, not_listed
from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import (
    Spec,
    inline,
    is_none,
    is_struct,
    items_of,
    parts_of,
    specs,
    write_fields,
    write_value,
)
from tracker.engine.text import fold
from tracker.engine.tree import Tree
from tracker.engine.tree.short.writing import in_short

Parts = dict[str, Tree]


def holds_items(spec: Spec) -> bool:
    return spec.shape.kind == "list" and is_struct(item_kind(spec))


def in_words(spec: Spec, value: Any, typed: str = "") -> str:
    """Of an item, what sums it up, and any other part that was `typed`."""
    if value is NODEFAULT:
        return ""
    tree = write_value(value) if holds_items(spec) else as_tree(spec, value)
    shape, words = spec.shape, set(map(fold, typed.replace(",", " ").split()))
    if typed and holds_items(spec):
        [item] = shape.inner
        parts = (each._replace(shown=each.shown or fold(each.name) in words) for each in item.inner)
        shape = shape._replace(inner=(item._replace(inner=tuple(parts)),))
    return in_short(shape, tree) if shape.compound else inline(tree)


def as_tree(spec: Spec, value: Any) -> Tree:
    """As the field reads it. A list of items is always a list, and so is never a mere total."""
    if not holds_items(spec):
        return (spec.field.write or write_value)(value)
    return [_named(spec, _parts(each)) for each in value]


def resized(left: int, size: int, new_size: int) -> int:
    """What is left of a pool whose size is changed. What has been spent stays spent."""
    return left if new_size == size else max(0, new_size - max(0, size - left))


def read_typed(
    spec: Spec, text: str, library: Catalogue, earlier: Sequence[Any] = (), *, edited: bool = False
) -> Any:
    """An item that was there `earlier` keeps whatever its summary leaves out.

    If the text is that summary, `edited`, an item may have been renamed too.
    """
    tree = spec.parse(text)
    if not (holds_items(spec) and isinstance(tree, str)):
        return spec.read(look_up(spec, tree, library))
    kind, section = item_kind(spec), spec.field.catalogue
    entries = library.section(section) if section else {}
    olds = [_parts(each) for each in earlier]
    names = [*(str(each.get("name", "")) for each in olds), *entries]
    pieces = [] if is_none(text) else items_of(text)
    pieces = [each for piece in pieces for each in spec.field.spell_out(str(piece))]
    typed = [parts_of(kind, _completed(each, names), spec.name, names) for each in pieces]
    matches = _match(typed, olds, entries, spec, edited)
    items = [
        _revised(spec, given, old) if old else _new(spec, given, entries)
        for given, old in zip(typed, matches, strict=True)
    ]
    values = spec.read([_named(spec, each) for each in items])
    if section and len(items) == 1 and "name" not in items[0]:  # alone, it needs none
        return [replace(values[0], name=specs(kind)["name"].default)]
    return values


def _parts(item: Any) -> Parts:
    """With any size spelt out, since one that is left out is worked out afresh."""
    known = specs(type(item))
    sizes = [known[fold(each.field.out_of)] for each in known.values() if each.field.out_of]
    return write_fields(item) | {each.name: each.write(item) for each in sizes}


def _named(spec: Spec, parts: Parts) -> Parts:
    return {"name": spec.name.removesuffix("s")} | parts if spec.field.catalogue else parts


def _name(parts: Parts) -> str:
    return fold(str(parts.get("name", "")))


def _completed(piece: str, names: Sequence[str]) -> str:
    """The start of one name stands for it."""
    begun = {fold(each): each for each in names if fold(each).startswith(fold(piece))}
    return next(iter(begun.values())) if len(begun) == 1 and piece[0].isalpha() else piece


def _match(
    typed: list[Parts], olds: list[Parts], entries: Mapping[str, Tree], spec: Spec, edited: bool
) -> list[Parts | None]:
    """For each, the old item that it is. None may be renamed to one of the library's."""
    shape = spec.shape.inner[0]
    figures, sizes = [part.name for part in shape.figures], [part.out_of for part in shape.inner]
    marks = [it.name for it in shape.inner if it.shown and it.name not in figures + sizes]

    def identity(parts: Parts) -> object:
        """Those with no name are told apart by what follows their figures."""
        return _name(parts) or [fold(str(parts.get(key, ""))) for key in marks]

    free = dict(enumerate(olds))
    found: list[Parts | None] = []
    for given in typed:
        place = next((at for at, old in free.items() if identity(old) == identity(given)), None)
        found.append(None if place is None else free.pop(place))
    for at, given in enumerate(typed) if edited else ():
        same = at in free and all(free[at].get(key) == given.get(key) for key in figures)
        if same and not found[at] and _name(given) not in map(fold, entries):
            found[at] = free.pop(at)
    return found


def _revised(spec: Spec, given: Parts, old: Parts) -> Parts:
    shapes = spec.shape.inner[0].inner
    if given.keys() == {"name"}:
        return old
    kept = {
        it.name: old[it.name] for it in shapes if it.name in old and (it.needed or not it.shown)
    }
    if spec.field.catalogue and _name(old) == _name(given):  # `rifle 4D` is still the Rifle
        given = {key: text for key, text in given.items() if key != "name"}
        kept |= {key: text for key, text in old.items() if key == "name"}
    for left in (each for each in shapes if each.out_of and each.out_of not in given):
        kept[left.out_of] = old[left.out_of]
        if (size := str(given.get(left.name, ""))).isdecimal() and len(size) < 10:
            points = resized(int(str(old[left.name])), int(str(old[left.out_of])), int(size))
            given = given | {left.out_of: size, left.name: str(points)}
    return kept | given


def _new(spec: Spec, given: Parts, entries: Mapping[str, Tree]) -> Parts:
    if isinstance(found := filled_in(spec, given, entries), dict):
        return found
    for part in spec.shape.inner[0].figures:
        if part.name not in given and spec.field.catalogue:
            raise not_listed(spec, given, entries)
        if part.name not in given:
            what = "a number" if part.kind == "number" else f"its {part.name}"
            raise Malformed(f"{quoted(str(given.get('name', '')))} needs {what} after it.")
    return given
