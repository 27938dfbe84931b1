"""A game's numbers and tables, any of which a fight may amend.

The values are in data/, and a struct gives their shape, bounds and help. A fight holds only its
amendments, by dotted names such as `cost.aimed`, as one JSON text.
"""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar, get_args, get_origin

import msgspec

from tracker.engine import limits
from tracker.engine.data_files import shipped_tree
from tracker.engine.errors import Malformed, unknown
from tracker.engine.fields import (
    Field,
    inline,
    is_none,
    is_struct,
    items_of,
    read_struct,
    shape_of,
    specs,
)
from tracker.engine.text import fold, read_name
from tracker.engine.tree import Tree, line_of, located, relocated

N = TypeVar("N", bound=msgspec.Struct)
_MOST = 1_000


def figure(help: str, low: int = 0, high: int = _MOST) -> Field:
    return Field(help, low=low, high=high)


def modifier(help: str) -> Field:
    return figure(help, -_MOST)


def wording(help: str) -> Field:
    """Words and flags that are no world rule."""
    return Field(help, rare=True)


@dataclass(frozen=True, eq=False)
class OpenTable(Field):
    """One to which the GM may add rows."""


class Entry(NamedTuple):
    name: str
    value: str
    help: str
    choices: tuple[str, ...] = ()


class _Node(NamedTuple):
    """A place in the book."""

    path: tuple[str, ...]
    kind: Any
    tree: Any  # None where the book leaves it at its default
    help: str
    open: bool = False

    def children(self) -> dict[str, "_Node"]:
        """None for a single value. A row of a list goes by its first field."""
        inner, tree = get_args(self.kind), self.tree or {}
        if is_struct(self.kind):
            fields = (spec for spec in specs(self.kind).values() if not spec.field.rare)
            return {
                each.name: _Node(
                    (*self.path, each.name),
                    each.kind,
                    tree.get(each.name),
                    ": ".join(filter(None, [self.help, each.field.help])),
                    isinstance(each.field, OpenTable),
                )
                for each in fields
            }
        if get_origin(self.kind) is list and is_struct(inner[0]):
            tree = {next(iter(row.values())): row for row in tree}
        elif get_origin(self.kind) is not dict:
            return {}
        return {key: self.row(key, row) for key, row in tree.items()}

    def row(self, key: str, tree: Tree | None = None) -> "_Node":
        return _Node((*self.path, str(key)), get_args(self.kind)[-1], tree, self.help)

    @property
    def is_table(self) -> bool:
        return self.open or bool(self.children())


class Book(Generic[N]):
    def __init__(self, shape: type[N], *files: str, tree: Mapping[str, Tree] = {}) -> None:
        """Each file is `ID/NAME`, under data/. A `tree` holds values that are in no such file."""
        self._shape, self._files, self._tree = shape, files, tree
        self.amended = lru_cache(maxsize=32)(self._amended)

    @cached_property
    def _shipped(self) -> dict[str, Any]:
        trees: list[Any] = [shipped_tree(*each.split("/")) for each in self._files]
        return {key: item for tree in (*trees, self._tree) for key, item in tree.items()}

    def _amended(self, amendments: str) -> N:
        return read_struct(self._shape, self._patched(unpacked(amendments)), "The book")

    def _patched(self, amendments: Mapping[str, Tree]) -> dict[str, Any]:
        whole = deepcopy(relocated(self._shipped, None)) if amendments else self._shipped
        for name, value in amendments.items():
            *path, last = name.split(".")
            table: Any = whole
            for key in path:
                rows = table if isinstance(table, list) else ()
                table = (
                    next(r for r in rows if key in r.values())
                    if rows
                    else table.setdefault(key, {})
                )
            table[last] = value
        assert isinstance(whole, dict)
        return whole

    def _root(self, amendments: Mapping[str, Tree]) -> _Node:
        return _Node((), self._shape, self._patched(amendments), "")

    def entries(self, amendments: str = "") -> Iterator[Entry]:
        """Each value, and each open table that has none yet."""

        def walk(node: _Node) -> Iterator[Entry]:
            for child in node.children().values():
                yield from walk(child)
            if not node.children() and (node.tree is not None or node.open):
                choices = () if node.open else shape_of(node.kind, "").choices
                yield Entry(".".join(node.path), _spelt(node.tree), node.help, choices)

        return walk(self._root(unpacked(amendments)))

    def has(self, name: str) -> bool:
        return fold(name.partition(".")[0]) in specs(self._shape)

    def amend(self, amendments: str, changes: Mapping[str, Tree]) -> str:
        """Several at once, since one may need another. `none` drops an added row."""
        found = unpacked(amendments)
        usual = {each.name: each.value for each in self.entries()}
        for key, tree in changes.items():
            with located(key):
                for name, value in self._values(self._find(found, key), tree):
                    if _spelt(value) == usual.get(name) or (is_none(value) and name not in usual):
                        found = {
                            k: v for k, v in found.items() if not f"{k}.".startswith(f"{name}.")
                        }
                    else:
                        found[name] = value
        with located(next(reversed([*changes]), "")):
            read_struct(self._shape, self._patched(found), "The book")
        text = msgspec.json.encode(found, enc_hook=str).decode() if found else ""
        if len(text) > limits.LINE:
            raise Malformed(f"A fight's own numbers are at most {limits.LINE:,} characters in all.")
        return text

    def _find(self, amendments: Mapping[str, Tree], name: str) -> _Node:
        node = self._root(amendments)
        for part in name.split("."):
            node = self._child(node, part, name)
        return node

    def _child(self, node: _Node, key: str, typed: str) -> _Node:
        rows = {fold(name): child for name, child in node.children().items()}
        if fold(key) in rows:
            return rows[fold(key)]
        if node.open and "." not in key:
            return node.row("-".join(read_name(key).lower().split()))
        raise unknown("world rule", typed, (each.name for each in self.entries()), line_of(key))

    def _values(self, node: _Node, tree: Tree) -> Iterator[tuple[str, Tree]]:
        name = ".".join(node.path)
        if not node.is_table or (is_none(tree) and not node.open):
            if tree == "":
                raise Malformed(f"{name} needs a value: {node.help}.", line_of(tree))
            if node.is_table and any(e.name.startswith(f"{name}.") for e in self.entries()):
                raise Malformed(f"{name} is in the book, and can be changed but not taken out.")
            yield name, tree
            return
        if isinstance(tree, str):  # as in `aimed 6, snap 3`
            pieces = [] if is_none(tree) else [each.rpartition(" ") for each in items_of(tree)]
            tree = {key.rstrip(": "): value for key, _, value in pieces}
        if not isinstance(tree, dict) or "" in tree:
            example = next(iter(node.children()), "NAME")
            raise Malformed(f"{name} is a table. Give one of its rows: {name}.{example}.")
        for key, item in tree.items():
            with located(key):
                yield from self._values(self._child(node, key, f"{name}.{key}"), item)


def unpacked(amendments: str) -> dict[str, Tree]:
    return msgspec.json.decode(amendments, type=dict[str, Any]) if amendments else {}


def _spelt(tree: Tree | None) -> str:
    if isinstance(tree, list):
        return ", ".join(map(inline, tree))
    return inline(tree) if tree else "none"
