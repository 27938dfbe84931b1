"""Spans of a campaign's time, in minutes."""

import re

from tracker.engine.errors import Malformed, quoted

HOUR, DAY = 60, 24 * 60
_UNITS = {"weeks": 7 * DAY, "days": DAY, "hours": HOUR, "hrs": HOUR, "minutes": 1, "mins": 1}
_TERM = re.compile(r"([0-9]{1,4}) ?([a-z]+),? ?")


def read_span(text: str) -> int:
    """`8h`, `3d`, `1d 12h` or `30 minutes`."""
    words, minutes = text.strip().lower(), 0
    for number, unit in _TERM.findall(words):
        size = next((size for name, size in _UNITS.items() if name.startswith(unit)), None)
        if size is None:
            break
        minutes += int(number) * size
    else:
        if minutes and not _TERM.sub("", words):
            return minutes
    raise Malformed(f"{quoted(text)} is not a span of time. Write 30m, 8h or 3d.")


def span_in_words(minutes: int) -> str:
    parts = {"d": minutes // DAY, "h": minutes % DAY // HOUR, "m": minutes % HOUR}
    return " ".join(f"{count}{unit}" for unit, count in parts.items() if count) or "0h"
