"""The parts of another tool's sheet that a reader passes over, so that they can be reported."""

import re
from collections.abc import Iterable, Iterator

from tracker.engine.errors import listed
from tracker.engine.tree import Tree
from tracker.files.importers.foreign_units import Part
from tracker.files.importers.json_tree import map_in

_MOST_NAMED = 24
_BLANK = re.compile(r"|no|none|false|[+-]?0+(?:\.0*)?", re.IGNORECASE)
_NEW_WORD = re.compile(r"(?<=[a-z])(?=[A-Z])")
# At any depth, these describe a value or file it away, and say nothing about the character.
_BOOKKEEPING = frozenset(
    {"id", "_id", "key", "label", "shortlabel", "units", "min", "path", "version", "lastupdatems"}
)


def unread(owner: str, tree: Tree, known: str = "") -> list[Part]:
    """In plain words, the keys that are not among the `known` words and that hold something."""
    passed = _BOOKKEEPING.union(known.lower().split())
    return [
        (owner, _NEW_WORD.sub(" ", key[:40]).lower())
        for key, item in map_in(tree).items()
        if key.lower() not in passed and _holds_something(item)
    ]


def _holds_something(tree: Tree) -> bool:
    if isinstance(tree, dict):
        return bool(unread("", tree))
    if isinstance(tree, list):
        return any(map(_holds_something, tree))
    return not _BLANK.fullmatch(tree.strip())


def not_imported(parts: Iterable[Part]) -> Iterator[str]:
    """A remark for each kind of thing, however many of that kind the file holds."""
    by_owner: dict[str, dict[str, None]] = {}
    for owner, name in parts:
        by_owner.setdefault(owner, {})[name] = None
    for owner, names in by_owner.items():
        yield f"Not imported from {owner}: {listed(names, most=_MOST_NAMED)}."
