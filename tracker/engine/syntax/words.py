"""A typed line as words: bare, quoted, or `KEY=VALUE`."""

import re
from typing import NamedTuple

from tracker.engine.errors import Malformed

_KEY = re.compile(r'([^\s="{\[,]+)=')


class Word(NamedTuple):
    typed: str  # with any quotes, and without its key
    key: str = ""

    @property
    def in_quotes(self) -> bool:
        return '"' in self.typed and not (self.key and self.typed.startswith(("{", "[")))

    @property
    def text(self) -> str:
        return self.typed.replace('"', "") if self.in_quotes else self.typed


def split_words(text: str) -> list[Word]:
    """Split at spaces outside double quotes and brackets. Apostrophes are just letters."""
    words, at = [], 0
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        key = _KEY.match(text, at)
        start = key.end() if key else at
        at = _end_of_word(text, start, nests=bool(key))
        words.append(Word(text[start:at], re.sub("[−–]$", "-", key[1]) if key else ""))
    return words


def _end_of_word(text: str, start: int, nests: bool) -> int:
    depth, in_quotes = 0, False
    for at in range(start, len(text)):
        if text[at] == '"':
            in_quotes = not in_quotes
        elif in_quotes:
            continue
        elif nests and text[at] in "{[]}":
            depth += 1 if text[at] in "{[" else -1
        # `roll=2, 5` is one answer.
        elif text[at].isspace() and depth <= 0 and not (nests and _list_goes_on(text, at)):
            return at
    if in_quotes:
        raise Malformed('A " is opened and never closed.')
    return len(text)


def _list_goes_on(text: str, at: int) -> bool:
    return text[at - 1] == "," and not _KEY.match(text, at + 1)
