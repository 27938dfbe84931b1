"""Input before it has a meaning: text, lists and maps that remember their line."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from tracker.engine.errors import Malformed, quoted
from tracker.engine.text import fold, match_word

# Text, a list of trees, or a map from text to trees. Every scalar is text: `077777` stays itself.
Tree: TypeAlias = str | list[Any] | dict[str, Any]


class Text(str):
    line: int | None = None


class Items(list[Any]):
    line: int | None = None


class Pairs(dict[str, Any]):
    line: int | None = None


def line_of(tree: object) -> int | None:
    return getattr(tree, "line", None)


def text_at(value: str, line: int | None) -> Text:
    text = Text(value)
    text.line = line
    return text


def relocated(tree: Tree, line: int | None) -> Tree:
    """A copy whose errors point at this line, and not at one of the file or cell it came from."""
    copy: Pairs | Items
    if isinstance(tree, dict):
        copy = Pairs({str(key): relocated(item, line) for key, item in tree.items()})
    elif isinstance(tree, list):
        copy = Items([relocated(item, line) for item in tree])
    else:
        return text_at(tree, line)
    copy.line = line
    return copy


class located:
    """Give an error raised inside the line of `tree`, unless it has a closer one."""

    def __init__(self, tree: object) -> None:
        self._tree = tree

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, Malformed):
            error.line = error.line or line_of(self._tree)


def as_text(tree: Tree, what: str) -> str:
    if not isinstance(tree, str):
        raise Malformed(f"{what} must be a single value, not a list or a map.", line_of(tree))
    return tree


def as_pairs(tree: Tree, what: str) -> dict[str, Any]:
    if tree == "":
        return {}
    if not isinstance(tree, dict):
        raise Malformed(f"{what} must be a map, such as {{key: value}}.", line_of(tree))
    return tree


def by_folded_key(tree: Tree, what: str) -> dict[str, tuple[str, Tree]]:
    """Each key is kept too, for its spelling and its line."""
    return {fold(key): (key, item) for key, item in as_pairs(tree, what).items()}


def keyed_by(tree: Tree, what: str, known: Sequence[str]) -> dict[str, Tree]:
    """A map whose keys must be among these, and are then spelt as they are."""
    found: dict[str, Tree] = {}
    for key, item in as_pairs(tree, what).items():
        with located(key):
            if item == "" and " " in key and found and fold(key) not in map(fold, known):
                advice = "Within { }, a comma ends a value. Put the whole value in quotes."
                raise Malformed(f"{quoted(key)} is no key. {advice}")
            found[match_word("key", key, known)] = item
    return found
