"""Fewer bytes on the wire.

Textual resets the terminal's style after each run of text, and then states the next in full. Most
runs differ from the last only in their foreground, so saying just that halves a repaint.
"""

import re
from functools import lru_cache

_STYLES = re.compile(r"\x1b\[0m((?:\n?\x1b\[[0-9;]+H)*)\x1b\[([0-9;]+)m|\x1b\[([0-9;]+)m")
# As Rich writes a style: attributes, then foreground, then background.
_COLOUR = r"8;2(?:;\d+){3}|8;5;\d+|[0-79]"
_PARTS = re.compile(rf"((?:[1-9];)*?)(3(?:{_COLOUR})|9[0-7]);(4(?:{_COLOUR})|10[0-7])")


def shorten(output: str) -> str:
    """The same picture. Anything not recognised is left as it is."""
    current = ""

    def replace(match: re.Match[str]) -> str:
        nonlocal current
        before = current
        if match[2]:
            current = match[2]
        else:  # a reset, or a style that adds to whatever was there
            current = "" if match[3] == "0" else "unknown" if before else match[3]
        change = _change(before, current) if match[2] else None
        if change is None:
            return match[0]
        # Only the last move counts. A line feed in a coloured state could fill a line on scrolling.
        _, escape, move = match[1].rpartition("\x1b")
        return escape + move + (f"\x1b[{change}m" if change else "")

    return _STYLES.sub(replace, output)


@lru_cache(maxsize=1024)
def _change(before: str, after: str) -> str | None:
    """The codes that lead from one style to another, or None if that takes a reset."""
    old, new = _PARTS.fullmatch(before), _PARTS.fullmatch(after)
    if not (old and new) or old[1] not in ("", "1;", new[1]):
        return None
    codes = ["22"] if old[1] == "1;" != new[1] else []
    codes += [new[1].rstrip(";")] if new[1] not in ("", old[1]) else []
    return ";".join(codes + [new[part] for part in (2, 3) if new[part] != old[part]])
