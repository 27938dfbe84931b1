"""Multiattack: how many attacks a turn holds, and how many of them each weapon may make."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: n for n, each in enumerate(_WORDS, 1) for word in (each, str(n))} | {"a": 1}
_COUNT = rf"\b({'|'.join(_NUMBERS)})\b"
_ATTACKS = re.compile(rf"{_COUNT} (?:(?!and |with )[\w'-]{{1,20}} ){{0,3}}attacks?\b")
_DETAIL = re.compile(r":|--|—| or |, (?:only|each)")  # what follows adds nothing to the total
_FURTHER = re.compile(r"\b(?:also make|hits, .{0,40} make) ")
_CHOICE = re.compile(
    r"\b(?:or|if|in place|instead|replace|alternatively|different|only|can't|form|ranged)\b"
)
_MORE = re.compile(r"\b(?:uses?|casts?|can)\b")


class Routine(NamedTuple):
    attacks: int  # 0, if the text gives no number
    times: dict[str, int]  # by weapon; 0 for no limit. One that is left out is no part of it.
    exact: bool  # the text leaves no choice
    whole: bool  # and says nothing more


def read_routine(text: str, melee: Sequence[str], ranged: Sequence[str]) -> Routine:
    """`melee` and `ranged` name the weapons that roll to hit. A thrown one is among both."""
    text, weapons = text.lower(), list(dict.fromkeys([*melee, *ranged]))
    sentences = text.split(". ")
    attacks, times = _total(sentences), dict[str, int]()
    for sentence in sentences:
        for weapon, count in _mentions(sentence, weapons):
            times[weapon] = max(count, times.get(weapon, 0))
    named = sum(times.values())
    if named < attacks:  # as in `two melee attacks`
        free = melee if "melee" in text and "ranged" not in text else weapons
        times = dict.fromkeys(free, int("different" in text)) | times
    exact = attacks > 0 and named in (0, attacks) and not _CHOICE.search(text)
    times = {weapon: count if count < attacks else 0 for weapon, count in times.items()}
    return Routine(attacks, times, exact, exact and not _MORE.search(text))


def _total(sentences: Sequence[str]) -> int:
    """Of the first way to attack that is given."""
    total = 0
    for sentence in sentences:
        if not total or _FURTHER.search(sentence):
            start = first.start() if (first := _ATTACKS.search(sentence)) else 0
            counts = _ATTACKS.findall(_DETAIL.split(sentence[start:])[0])
            total += sum(_NUMBERS[each] for each in counts)
    return total


def _mentions(sentence: str, weapons: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each weapon with the last number before it. Its last word will do: a Tail Stinger stings."""
    stems = {each: each.lower().partition(" (")[0].removesuffix("s") for each in weapons}
    words = {stem.rpartition(" ")[2]: each for each, stem in stems.items()}
    words |= {stem: each for each, stem in stems.items()}
    names = "|".join(map(re.escape, sorted(filter(None, words), key=len, reverse=True)))
    count = 1
    for found in re.finditer(rf"{_COUNT}|\b({names or '(?!)'})s?\b( twice)?", sentence):
        if found[1]:
            count = _NUMBERS[found[1]]
        else:
            yield words[found[2]], 2 if found[3] else count
