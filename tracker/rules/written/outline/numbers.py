"""A game's numbers and tables, which become its book, and so its world rules."""

import re
from typing import Annotated, Any

import msgspec

from tracker.effects.scope import DiceText
from tracker.engine.book import Book, OpenTable
from tracker.engine.errors import Malformed
from tracker.engine.fields import Field, read_value, write_value
from tracker.engine.moments import Value
from tracker.engine.text import fold
from tracker.engine.tree import Tree, located
from tracker.rules.written.outline.kinds import Declared, identifier, read_declared

_Number = tuple[tuple[str, Any], Tree, Value]  # its field in the book, what is written there


def read_numbers(written: dict[str, Tree]) -> tuple[Book[Any], dict[str, Value]]:
    """Each is written alone, or as `{value: ..., about: ...}`."""
    found: dict[str, _Number] = {}
    for name, tree in written.items():
        with located(name):
            about = name.replace("_", " ")
            if isinstance(tree, dict) and set(map(fold, tree)) == {"value", "about"}:
                keys = {fold(key): item for key, item in tree.items()}
                tree, about = keys["value"], read_value(str, keys["about"], "about")
            read = (
                _table(name, tree, about) if isinstance(tree, dict) else _single(name, tree, about)
            )
            found[identifier(name)] = read
    shape = msgspec.defstruct("Numbers", [field for field, _, _ in found.values()], kw_only=True)
    book = Book(shape, tree={name: tree for name, (_, tree, _) in found.items()})

    def now(attribute: str) -> Any:
        return lambda fight, _: getattr(book.amended(fight.amendments), attribute)

    return book, {
        name: value._replace(get=now(own[0]), rests_on=frozenset())
        for name, (own, _, value) in found.items()
    }


def _single(name: str, tree: Tree, about: str) -> _Number:
    declared = read_declared(name, tree)
    if declared.kind not in ("number", "flag", "word", "dice") or declared.default in (None, ""):
        raise Malformed(f"{name} needs a value: a number, yes or no, dice, words or a table.")
    declared.about = about
    return declared.as_struct_field()[:2], write_value(declared.default), declared.value()


def _table(name: str, tree: dict[str, Tree], about: str) -> _Number:
    """Of rows, or of rows of rows. Its cells are all numbers, all dice, or else words."""
    nested = any(isinstance(row, dict) for row in tree.values())
    rows = [each for each in tree.values() if isinstance(each, dict)] if nested else [tree]
    cells = [str(cell) for row in rows for cell in row.values()]
    stored: Any = str
    held: type = str
    if any(re.match("[0-9]*[dD]([0-9%+ -]|$)", each) for each in cells):
        held = DiceText
    elif any(re.match("[-+−]?[0-9]", each) for each in cells):
        stored, held = float if any("." in each for each in cells) else int, int
    kind = dict[str, dict[str, stored]] if nested else dict[str, stored]
    field: Field = OpenTable(about)
    read_value(kind, tree, name)
    for cell in (cell for row in rows for cell in row.values()) if held is DiceText else ():
        with located(cell):
            Declared(name, "dice").read(cell)
    words = tuple(dict.fromkeys(cells)) if held is str else ()
    value = Value(dict, about, None, words, holds=(dict, held) if nested else (held,))
    return (f"{identifier(name)}_", Annotated[kind, field]), tree, value
