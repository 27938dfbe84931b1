"""A map from text: `Rifle-1, Medical 2`, `chest 2 head 1`, `recon secondary`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tracker.engine.errors import Ambiguous, Malformed, quoted
from tracker.engine.text import fold
from tracker.engine.tree import Tree, as_text
from tracker.engine.tree.short.pieces import is_number, pieces_of, unquoted, words_of
from tracker.engine.tree.short.shape import Shape

_JOINED = re.compile(r"(.*[^+\-−])([+\-−][0-9]{1,9})")
_ENDS_ENTRY = re.compile(r"[+\-−][0-9]+|.*[+\-−][0-9]")  # but `AK-47` does not
_NO_NUMBER = ("no", "none")


def read_map(shape: Shape, tree: str | list[Tree], example: str = "") -> dict[str, Tree]:
    """From text, or from a list of such texts and of maps. `example` is for a refusal."""
    found: dict[str, tuple[str, Tree]] = {}
    for each in tree if isinstance(tree, list) else [tree]:
        pairs = each.items() if isinstance(each, dict) else _pairs(shape, each, example)
        for key, value in pairs:
            if fold(key) in found:
                raise Malformed(f"{quoted(key)} is given twice in {shape.name}.")
            found[fold(key)] = key, value
    return dict(found.values())


def _pairs(shape: Shape, tree: Tree, example: str) -> Iterator[tuple[str, str]]:
    text = as_text(tree, shape.name)
    for piece in () if fold(text) == "none" else pieces_of(text):
        for words in _entries(shape, words_of(piece)):
            key, value = _pair(shape, words)
            if not (key and value):
                usual = f"{key or 'NAME'} {next(iter(shape.inner[0].choices), '1')}"
                raise Malformed(
                    f"{quoted(' '.join(words))} in {shape.name} needs "
                    f"{'a value after it' if key else 'a name before it'}. "
                    f"Write {example or usual}."
                )
            yield unquoted(key), unquoted(value)


def _entries(shape: Shape, words: list[str]) -> Iterator[list[str]]:
    """A comma may be left out where nothing else could be meant."""
    start = 0
    if not any(word.endswith(":") for word in words) or shape.choices:
        for at, (word, following) in enumerate(pairwise(words), 1):
            plain = shape.choices and (is_number(word) or fold(word) in _NO_NUMBER)
            if (plain or _ENDS_ENTRY.fullmatch(word)) and following[0].isalpha():
                yield words[start:at]
                start = at
    yield words[start:]


def _pair(shape: Shape, words: list[str]) -> tuple[str, str]:
    """The key and the value, either of which may be missing."""
    if colons := [at for at, word in enumerate(words, 1) if word.endswith(":")]:
        return " ".join(words[: colons[-1]])[:-1], " ".join(words[colons[-1] :])
    *name, last = words
    if shape.inner[0].kind != "number":
        return (" ".join(name), last) if name else (last, "")
    if is_number(last) or (name and fold(last) in _NO_NUMBER):
        if any(map(is_number, name)):
            raise Ambiguous(
                f"{quoted(' '.join(words))} may be one of {shape.name}, or more. "
                "Put a comma between them, or a colon after the name."
            )
        return " ".join(name), last
    if joined := _JOINED.fullmatch(last):
        value = joined[2] if shape.inner[0].signed else joined[2][1:]
        return " ".join([*name, joined[1]]), value
    return " ".join(words), ""
