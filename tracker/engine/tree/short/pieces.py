"""Cutting typed text at its commas and spaces, but not inside quotes or round brackets."""

import re

from tracker.engine.text import clean

# Left for `re` to compile on first use, which most runs never come to.
_QUOTED = r'(?<![^\s,;])"[^"\n]{1,200}"'
_KEPT_WHOLE = rf"{_QUOTED}|\([^()\n]{{0,80}}\)"


def pieces_of(text: str) -> list[str]:
    return list(filter(None, map(clean, re.findall(rf"(?:{_KEPT_WHOLE}|[^,;\n])+", text))))


def words_of(piece: str) -> list[str]:
    return re.findall(rf"(?:{_KEPT_WHOLE}|\S)+", piece)


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


def as_one_piece(text: str) -> str:
    return text if pieces_of(text) == [text] else f'"{text}"'


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[+\-−]?\d+", word))
