"""Counters as people type them: `luck 2 rest`, or `slots 4/3/2 night` for 1st, 2nd and 3rd."""

import re

from tracker.engine.errors import Malformed, quoted
from tracker.engine.tree import Tree

_ONE = re.compile(r"(.+?) +([0-9]+)(?: +(\w+))?")
_LEVELS = re.compile(r"(?:[^0-9]+ )?([0-9]+(?: ?/ ?[0-9]+){1,8})( +\w+)?")
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th")


def by_level(item: str) -> list[str]:
    """Not for `luck 2/2`, which is more likely one counter, copied from the screen."""
    match = _LEVELS.fullmatch(item)
    if not (match and (item[0].isdigit() or "slot" in item.lower())):
        return [item]
    sizes = zip(_ORDINALS, match[1].replace(" ", "").split("/"), strict=False)
    return [f"{name} {size}{match[2] or ''}" for name, size in sizes if size.strip("0")]


def counters_in(item: Tree) -> list[Tree]:
    return list(map(_parts, by_level(item))) if isinstance(item, str) else [item]


def _parts(item: str) -> Tree:
    if not (match := _ONE.fullmatch(item)):
        raise Malformed(f"{quoted(item)} is not a counter. Write luck 2, or luck 2 rest.")
    return {"name": match[1], "full": match[2], "refill": match[3] or ""}
