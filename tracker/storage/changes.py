"""What a command changed, in a form that applies in both directions without running a rule.

["=", path, old, new]           a value is replaced
["+", path, index, value]       a key is added, as the map's `index`th
["-", path, index, value]       a key is removed
["~", path, start, old, new]    a run of a list, or of a long text, is replaced
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec.json import encode

Change = list[Any]
_LONG, _PIECE = 100, 32  # characters


def diff(old: Any, new: Any) -> list[Change]:
    return [] if _same(old, new) else list(_diff(old, new, []))


def _same(old: Any, new: Any) -> bool:
    # To Python alone, 1 is True and a map's order does not count.
    return old == new and encode(old) == encode(new)


def _diff(old: Any, new: Any, path: list[str | int]) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _diff_maps(old, new, path)
    elif isinstance(old, list) and isinstance(new, list):
        yield _diff_lists(old, new, path)
    elif isinstance(old, str) and isinstance(new, str) and len(old) == len(new) > _LONG:
        yield from _diff_texts(old, new, path)
    else:
        yield ["=", path, old, new]


def _diff_texts(old: str, new: str, path: list[str | int]) -> Iterator[Change]:
    """So that a change to a map costs what it touches, whatever the map's size."""
    pieces = range(0, len(old), _PIECE)
    for changed, run in groupby(pieces, lambda at: old[at : at + _PIECE] != new[at : at + _PIECE]):
        if changed:
            start, *others = run
            end = start + _PIECE * (1 + len(others))
            _, _, skipped, was, now = _diff_lists(list(old[start:end]), list(new[start:end]), path)
            yield ["~", path, start + skipped, "".join(was), "".join(now)]


def _diff_maps(old: dict[str, Any], new: dict[str, Any], path: list[str | int]) -> Iterator[Change]:
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield ["=", path, old, new]  # reordered
        return
    for index, key in reversed(list(enumerate(old))):
        if key not in new:
            yield ["-", [*path, key], index, old[key]]
    for index, (key, value) in enumerate(new.items()):
        if key not in old:
            yield ["+", [*path, key], index, value]
        elif not _same(old[key], value):
            yield from _diff(old[key], value, [*path, key])


def _diff_lists(old: list[Any], new: list[Any], path: list[str | int]) -> Change:
    most, start, end = min(len(old), len(new)), 0, 0
    while start < most and _same(old[start], new[start]):
        start += 1
    while end < most - start and _same(old[-1 - end], new[-1 - end]):
        end += 1
    return ["~", path, start, old[start : len(old) - end], new[start : len(new) - end]]


def apply(state: Any, changes: list[Change]) -> Any:
    """The state after `changes`. Neither argument is touched; what did not change is shared."""
    for change in changes:
        state = _apply(state, change, 0)
    return state


def revert(state: Any, changes: list[Change]) -> Any:
    return apply(state, [_inverse(change) for change in reversed(changes)])


def _inverse(change: Change) -> Change:
    if change[0] in "+-":
        return ["-" if change[0] == "+" else "+", *change[1:]]
    return [*change[:-2], change[-1], change[-2]]


def _apply(node: Any, change: Change, depth: int) -> Any:
    kind, path, *rest = change
    if depth == len(path):
        if kind == "=":
            return rest[1]
        start, old, new = rest
        return node[:start] + new + node[start + len(old) :]
    key = path[depth]
    if depth == len(path) - 1 and kind in "+-":
        pairs = [pair for pair in node.items() if pair[0] != key]
        if kind == "+":
            pairs.insert(rest[0], (key, rest[1]))
        return dict(pairs)
    return {**node, key: _apply(node[key], change, depth + 1)}
