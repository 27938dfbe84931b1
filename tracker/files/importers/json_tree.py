"""JSON as a tree of text whose maps know their line, and ways to look into one of any shape."""

import json
import json.decoder
import json.scanner
import re
from bisect import bisect_right
from typing import Any

from tracker.engine.errors import Malformed, quoted
from tracker.engine.tree import Pairs, Tree

_SPACE = re.compile(r"\s*")
_START = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
# What people add by hand: a line of comment, and a comma after the last item.
_COMMENT = re.compile(r"^[ \t]{0,80}(?://|#).*", re.MULTILINE)
_LAST_COMMA = re.compile(r",(?=[ \t]*\n\s*[}\]])")


def is_json(text: str) -> bool:
    return bool(_START.match(_COMMENT.sub("", text)))


def parse_json(text: str) -> list[Tree]:
    """Every value in the text: some tools write one on each line."""
    text = _LAST_COMMA.sub("", _COMMENT.sub("", text))
    breaks = [match.start() for match in re.finditer("\n", text)]

    def parse_object(source: tuple[str, int], *rest: Any) -> tuple[Pairs, int]:
        items, end = json.decoder.JSONObject(source, *rest)  # type: ignore[attr-defined]
        pairs = Pairs()
        pairs.line = bisect_right(breaks, source[1] - 1) + 1
        for key, item in items:
            if key in pairs and pairs[key] != _as_tree(item):
                raise Malformed(f"The key {quoted(key)} is given twice.", pairs.line)
            pairs[key] = _as_tree(item)
        return pairs, end

    # Only the scanner written in Python lets us see where an object begins.
    decoder: Any = json.JSONDecoder(
        object_pairs_hook=list, parse_int=str, parse_float=str, parse_constant=str, strict=False
    )
    decoder.parse_object = parse_object
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    values, end = [], 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            value, end = decoder.raw_decode(text, space.end())
            values.append(_as_tree(value))
    except json.JSONDecodeError as error:
        raise Malformed(f"This is not valid JSON: {error.msg}.", error.lineno) from None
    except RecursionError:
        raise Malformed("This JSON is nested too deep.") from None
    return values


def _as_tree(value: Any) -> Tree:
    if isinstance(value, list):
        return list(map(_as_tree, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else value


def at(tree: Tree, *path: str) -> Tree:
    """What lies at the end of these keys, in any letter case, or else nothing."""
    for key in path:
        if not isinstance(tree, dict):
            return ""
        if key not in tree:
            key = next((each for each in tree if each.lower() == key.lower()), key)
        tree = tree.get(key, "")
    return tree


def text_in(tree: Tree, *path: str) -> str:
    found = at(tree, *path)
    return found.strip() if isinstance(found, str) else ""


def number_in(tree: Tree, *path: str) -> int | None:
    match = re.fullmatch(r"([+-]?[0-9]{1,9})(?:\.0*)?", text_in(tree, *path))
    return int(match[1]) if match else None


def is_set(tree: Tree, *path: str) -> bool:
    return text_in(tree, *path).lower() in ("yes", "true", "1")


def list_in(tree: Tree, *path: str) -> list[Tree]:
    found = at(tree, *path)
    return found if isinstance(found, list) else [found] if found else []


def texts_in(tree: Tree, *path: str) -> list[str]:
    return list(filter(None, map(text_in, list_in(tree, *path))))


def map_in(tree: Tree, *path: str) -> dict[str, Tree]:
    found = at(tree, *path)
    return found if isinstance(found, dict) else {}
