"""Counters as people type them: `luck 2 rest`, or `slots 4/3/2 night` for 1st, 2nd and 3rd."""

import re

from tracker.engine.errors import Malformed, quoted
from tracker.engine.tree import Tree

_ONE = re.compile(r"(.+?) +([0-9]+)(?: +(\w+))?")
_LEVELS = re.compile(r"(?:[^0-9]+ )?([0-9]+(?: ?/ ?[0-9]+){1,8})(?: +(\w+))?")
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th")


def counters_in(item: Tree) -> list[Tree]:
    if not isinstance(item, str):
        return [item]
    if (match := _LEVELS.fullmatch(item)) and _names_levels(item):
        sizes = zip(_ORDINALS, match[1].replace(" ", "").split("/"), strict=False)
        found = [(name, size) for name, size in sizes if size.strip("0")]
        return [{"name": name, "full": size, "refill": match[2] or ""} for name, size in found]
    if match := _ONE.fullmatch(item):
        return [{"name": match[1], "full": match[2], "refill": match[3] or ""}]
    raise Malformed(f"{quoted(item)} is not a counter. Write luck 2, or luck 2 rest.")


def _names_levels(item: str) -> bool:
    """`luck 2/2` is more likely one counter, copied from the screen."""
    return item[0].isdigit() or "slot" in item.lower()
