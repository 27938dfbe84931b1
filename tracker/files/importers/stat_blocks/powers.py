"""A stat block's traits and actions, each a name and some prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine import limits

_LIMIT = re.compile(r" ?\((?:recharge|[0-9]{1,2} ?/ ?(?:day|short|long))[^()]{0,60}\)", re.I)
_RECHARGE = re.compile(r"\brecharge:? ([1-6])", re.I)
_USES = re.compile(r"([0-9]{1,2}) ?/ ?(?:day|short|long)|recharges? after", re.I)
_MARKUP = re.compile(r"[*_]|</?[a-z]{1,6} ?/?>")
_OPTION = re.compile(r"(?<=[.:]) ((?:[A-Z][a-z]{1,20} ){1,3}Breath)\. ")
_SENTENCE = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_FIGURE = re.compile(
    r"\bDC ?[0-9]|[0-9]d[0-9]|[0-9] (?:hit points|to hit|to its AC|(?:[a-z]+ )?damage)", re.I
)
_SPELLS = re.compile(r"at will|/day|slots?\)", re.I)
_BRIEF = 240  # characters


class Power(NamedTuple):
    name: str
    text: str
    limit: str = ""  # as printed: Recharge 5-6, 3/Day

    @property
    def title(self) -> str:
        return f"{self.name} ({self.limit})" if self.limit else self.name

    @property
    def recharge(self) -> int:
        return int(found[1]) if (found := _RECHARGE.search(self.limit)) else 0

    @property
    def uses(self) -> int:
        return int(found[1] or 1) if (found := _USES.search(self.limit)) else 0


def read_power(name: str, text: str, limit: str = "") -> Power:
    """The limit on its use may be a part of its name."""
    name = _plain(name).rstrip(".:")
    if found := _LIMIT.search(name):
        name, limit = name.replace(found[0], ""), found[0]
    return Power(name or "Unnamed", _plain(text), _plain(limit).strip("() "))


def _plain(text: str) -> str:
    unmarked = _MARKUP.sub(lambda mark: " " * ("br" in mark[0]), text[: limits.LINE])
    return " ".join(re.sub("[−–]", "-", unmarked).split())


def options_in(power: Power) -> Iterator[Power]:
    """A dragon's two breaths are printed as one action."""
    _, *pieces = _OPTION.split(power.text)
    for name, text in zip(pieces[::2], pieces[1::2], strict=True):
        yield Power(name, text, power.limit)
    if not pieces:
        yield power


def has_figures(text: str) -> bool:
    return bool(_FIGURE.search(text))


def brief(text: str) -> str:
    """Its first sentences, and any later one that has figures or spells."""
    kept, length = list[str](), 0
    for sentence in _SENTENCE.split(text):
        length += len(sentence)
        if not kept or length <= _BRIEF or has_figures(sentence) or _SPELLS.search(sentence):
            kept.append(sentence)
        elif kept[-1] != "…":
            kept.append("…")
    return " ".join(kept).rstrip(".")
