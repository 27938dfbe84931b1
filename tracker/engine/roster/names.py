"""Giving units their numbers and keys, none of which is ever given twice."""

import re
from collections.abc import Callable
from itertools import chain, count

from tracker.engine import limits
from tracker.engine.naming import split_name, stem_of, was_given
from tracker.engine.state import AnyFight, Numbers, Unit
from tracker.engine.text import fold_name

# d, n, q, u and x stay commands while a unit is being chosen; z and 0 begin the longer keys.
_SINGLES = "123456789abcefghijklmoprstvwy"
_LONGEST_STEM = limits.NAME - len(" 1000")


def claim_name(numbers: Numbers, name: str, *, numbered: bool = False) -> str:
    """The name itself if it is new, and else the same with the next number."""
    stem, number = split_name(name)
    if numbered or was_given(numbers, name) or (not number and stem in numbers):
        stem = (name if numbered else stem_of(name))[:_LONGEST_STEM].rstrip()
        given = numbers.get(fold_name(stem), [])
        # The bare name stands for the first.
        name = f"{stem} {1 if numbered and not given else max([*given, 1]) + 1}"
    reserve_name(numbers, name)
    return name


def reserve_name(numbers: Numbers, name: str) -> None:
    if not was_given(numbers, name):
        stem, number = split_name(name)
        numbers.setdefault(stem, []).append(number)


def release_name(numbers: Numbers, name: str) -> None:
    """Only for a stand-in, whose place the real character is taking."""
    stem, number = split_name(name)
    if left := [each for each in numbers.pop(stem, ()) if each != number]:
        numbers[stem] = left


def choose_key(name: str, taken: set[str]) -> str:
    """The unit's own number or initial if that is free. No key is the start of another."""
    stem = stem_of(name)
    number = split_name(name)[1] if stem != name else 0
    liked = [str(number), *_SINGLES[:9]] if number else []
    liked += [word[0] for word in stem.lower().split()] + list(stem.lower())
    liked += _SINGLES[9:]  # digits are left for those that have numbers
    singles = (key for key in liked if len(key) == 1 and key in _SINGLES)
    # Longer keys are given in turn once the singles are gone, so the search starts at the next.
    longer = map(_long_key, count(max(0, len(taken) - len(_SINGLES))))
    return next(key for key in chain(singles, _SINGLES, longer) if key not in taken)


def _long_key(index: int) -> str:
    """z and one more character, then zeros and two more."""
    size = len(_SINGLES)
    if index < size:
        return f"z{_SINGLES[index]}"
    zeros, pair = divmod(index - size, size * size)
    return "0" * (zeros + 1) + _SINGLES[pair // size] + _SINGLES[pair % size]


def has_aliases(fight: AnyFight) -> bool:
    return bool(fight.aliases) or any(each.alias for each in fight.everyone.values())


def in_public(side: str, *fights: AnyFight) -> Callable[[str], str]:
    """Rewords text so that each unit has the name by which this side knows it."""
    if not any(map(has_aliases, fights)):
        return str
    names = {
        unit.name: unit.name if unit.side == side else known or unit.alias or unit.name
        for fight in fights
        for unit in fight.everyone.values()
        for known in [fight.aliases.get(unit.id)]  # only once it has been met
    }
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    initials = re.escape("".join({name[0] for name in names}))  # or each word tries every name
    pattern = re.compile(rf"(?<!\w)(?=[{initials}])(?:{longest_first})(?!\w)")
    return lambda text: pattern.sub(lambda match: names[match[0]], text)


def giveaways(fight: AnyFight, text: str) -> dict[str, Unit]:
    """Words that are part of a masked unit's name. `in_public` knows only the whole, as spelt."""
    units = fight.everyone.values()
    if not (masked := [each for each in units if each.alias]):
        return {}
    for unit in masked:
        text = text.replace(unit.name, "")
    plain = re.findall(r"\w+", " ".join(each.alias or each.name for each in units))
    words = {each for each in re.findall(r"\w{3,}", text) if each.istitle()} - set(plain)
    found = {word: unit for unit in masked for word in unit.name.split() if word in words}
    others = ((re.search(rf"(?i)(?<!\w){re.escape(e.name)}(?!\w)", text), e) for e in masked)
    return found | {match[0]: unit for match, unit in others if match and match[0] not in plain}
