"""Text that is shown as it is, whatever Markdown or HTML it resembles."""

import re
from collections.abc import Iterable, Iterator, Sequence

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$]|(?<=\w):(?=//)|(?<=\bwww)\.")
_LIST_MARK = re.compile(r"^([0-9]{1,9}(?=[.)](?: |$))|(?=[-+]))")


def plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def opening(text: str) -> str:
    """At the start of a line, `1.` and `-` would begin a list."""
    return _LIST_MARK.sub(r"\1\\", plain(text))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield from (f"| {' | '.join(headings)} |", "|---" * len(headings) + "|")
    yield from (f"| {' | '.join(map(plain, cells))} |" for cells in rows)


def document(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip("\n") + "\n"
