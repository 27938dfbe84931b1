"""Finding the unit that the GM means: by name, then key, then side, then prefix."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import Generic

from tracker.engine.errors import Ambiguous, Malformed, listed, nearest, quoted, unknown
from tracker.engine.state import AnyFight, Fight, Numbers, U
from tracker.engine.text import fold_name, match_word

# A comma, or else a word, in which quotes hold spaces and commas.
_PIECE = re.compile(r',|(?:"[^"]*"|[^\s,])+')
REFERENCE = re.compile(r"#u[0-9]+")
_NUMBERED = re.compile(r"(.+?) ?(?<![0-9])([1-9][0-9]{0,14})")


def find_unit(fight: Fight[U], text: str, *, away: bool = False) -> U:
    """One that is off the field is refused, unless `away`."""
    if text[:1] == "#" and (unit := fight.units.get(text[1:])):  # as every tactic names one
        return unit
    found = [unit] if (unit := _referred_to(fight, text)) else _Names(fight).whole(text)
    if found[1:]:
        raise _ambiguous(text, found)
    return _present(found, away)[0]


def find_units(fight: Fight[U], text: str, *, away: bool = False, whole: bool = False) -> list[U]:
    """One unit, a side, or a comma list of either. A side is those on the field, unless `whole`."""
    if text[:1] == "#" and (unit := fight.units.get(text[1:])):
        return [unit]
    if unit := _referred_to(fight, text):
        return _present([unit], away)
    units, rest = take_units(fight, text, many=True, whole=whole)
    if rest:
        raise unknown("unit", text, [unit.name for unit in fight.everyone.values()])
    return _present(units, away)


def _present(units: list[U], away: bool) -> list[U]:
    for unit in () if away else units:
        if unit.away:
            raise Malformed(f"{unit.name} is off the field ({unit.away}).")
    return units


def take_units(
    fight: Fight[U], text: str, *, many: bool, whole: bool = False
) -> tuple[list[U], str]:
    """The unit or list of units with which the text begins, and the rest of the text."""
    matches = list(_PIECE.finditer(text))
    pieces, names, at = [each[0] for each in matches], _Names(fight, whole), 0
    found: dict[str, U] = {}
    while True:
        units, at = names.longest_run(pieces, at, many)
        found |= {unit.id: unit for unit in units}
        if pieces[at : at + 1] != [","]:
            return list(found.values()), text[matches[at - 1].end() :].strip()
        if not many:
            raise Malformed("This takes one unit, not a list.")
        at += 1


def find_side(fight: AnyFight, text: str) -> str:
    return match_word("side", text, fight.listed_sides, prefix=True)


def find_viewer(fight: AnyFight, text: str) -> str:
    """Never by its beginning: `red` must not be shown what `red guards` know."""
    return match_word("side", text, fight.viewers)


def named_exactly(fight: Fight[U], text: str) -> U | None:
    wanted = fold_name(text)
    return next((unit for unit in fight.everyone.values() if fold_name(unit.name) == wanted), None)


def _referred_to(fight: Fight[U], text: str) -> U | None:
    if not REFERENCE.fullmatch(text):
        return None
    if (unit := fight.units.get(text[1:]) or fight.away.get(text[1:])) is None:
        raise Malformed("That unit is no longer in the fight.")
    return unit


class _Names(Generic[U]):
    """Everything that units answer to, so that a long list costs no more than its length."""

    def __init__(self, fight: Fight[U], whole_sides: bool = False) -> None:
        self._fight, units = fight, fight.everyone.values()
        self._names = {fold_name(unit.name): unit for unit in units}
        sides: dict[str, list[U]] = defaultdict(list)
        present = set(fight.sides) if fight.away and not whole_sides else ()
        for unit in (each for each in units if not (each.away and each.side in present)):
            sides[fold_name(unit.side)].append(unit)
        keys = {unit.key: [unit] for unit in units}
        self._exact = sides | keys | {name: [unit] for name, unit in self._names.items()}
        self._sorted = sorted(self._exact)

    def whole(self, text: str) -> list[U]:
        """A unit or a side."""
        if unit := _referred_to(self._fight, text):
            return [unit]
        if not (wanted := fold_name(text)):
            raise Malformed("A unit's name is missing.")
        found = self._exact.get(wanted) or list(self._begun_by(wanted))
        if not found:
            raise self._unknown(text)
        if found[1:] and wanted not in self._exact:
            ids = {unit.id for unit in found}
            raise _ambiguous(text, [unit for unit in self._names.values() if unit.id in ids])
        return found

    def longest_run(self, pieces: Sequence[str], start: int, many: bool) -> tuple[list[U], int]:
        """Whom the longest run of pieces from `start` names, and where that run ends."""
        runs = list(self._runs(pieces, start))
        for text, end in reversed(runs):
            wanted = fold_name(text)
            if (unit := _referred_to(self._fight, text)) is not None:
                return [unit], end
            if (found := self._exact.get(wanted)) and (many or not found[1:]):
                return found, end
            # In a list, a comma parts two units unless it is in somebody's whole name.
            if found or (many and "," in pieces[start:end]):
                continue
            if len(begun := list(islice(self._begun_by(wanted), 2))) == 1:
                self._check_not_gone(text, pieces[end : end + 1])
                return begun, end
        raise self._nobody(runs, pieces)

    def _runs(self, pieces: Sequence[str], start: int) -> Iterator[tuple[str, int]]:
        """The first piece, and each longer run that is the start of something."""
        if start == len(pieces) or pieces[start] == ",":
            raise Malformed("A unit's name is missing.")
        # Quotes mark off a whole name, unless they are part of it.
        yield pieces[start].replace('"', "") or pieces[start], start + 1
        for end in range(start + 1, len(pieces) + 1):
            text = " ".join(pieces[start:end])
            if next(self._starting(fold_name(text)), None) is None:
                return
            if end > start + 1 or '"' in text:
                yield text, end

    def _starting(self, prefix: str) -> Iterator[str]:
        places = range(bisect_left(self._sorted, prefix), len(self._sorted))
        return takewhile(lambda each: each.startswith(prefix), (self._sorted[n] for n in places))

    def _begun_by(self, prefix: str) -> Iterator[U]:
        """A prefix never splits a number: with Guard 1 gone, `Guard 1` must not mean Guard 12."""
        for name in self._starting(prefix):
            splits = prefix[-1:].isdigit() and name[len(prefix) :][:1].isdigit()
            if name in self._names and not splits:
                yield self._names[name]

    def _check_not_gone(self, stem: str, following: Sequence[str]) -> None:
        """With Guard 1 left alone, `Guard 3` must not be read as that guard and then a 3."""
        name = " ".join([stem, *following])
        if following and following[0].isdigit() and was_given(self._fight.numbers, name):
            raise self._unknown(name)

    def _nobody(self, runs: Sequence[tuple[str, int]], pieces: Sequence[str]) -> Malformed:
        begun = (run for run in reversed(runs) if any(self._begun_by(fold_name(run[0]))))
        text, end = next(begun, runs[0])
        if (number := "".join(pieces[end : end + 1])).isdigit():
            # `Gaurd 2` is a misspelt name, but in `Anq 2` the number is the next argument.
            numbered = f"{text} {number}"
            likely = nearest(numbered, (unit.name for unit in self._names.values()))
            misspelt = likely.endswith(f" {number}") and not any(self._starting(fold_name(text)))
            if misspelt or was_given(self._fight.numbers, numbered):
                text = numbered
        try:
            return _ambiguous(text, self.whole(text))
        except Malformed as error:
            return error

    def _unknown(self, text: str) -> Malformed:
        if was_given(self._fight.numbers, text):
            return Malformed(f"{quoted(text)} has been removed or renamed.")
        names = [unit.name for unit in self._names.values()]
        if whole := [name for name in names if text.casefold() in name.casefold().split()]:
            return Malformed(f"Name a unit by its beginning: {listed(whole, 'or', most=3)}.")
        return unknown("unit", text, names)


def _ambiguous(text: str, units: Sequence[U]) -> Ambiguous:
    return Ambiguous(f"{quoted(text)} could be {listed((unit.name for unit in units), 'or')}.")


def was_given(numbers: Numbers, name: str) -> bool:
    stem, number = split_name(name)
    return number in numbers.get(stem, ())


def stem_of(name: str) -> str:
    """`Guard 2` is a Guard, but the figures in `R2D2` and `T-800` are no serial number."""
    stem, _, last = name.rpartition(" ")
    return stem if stem and last == str(split_name(name)[1] or None) else name


def split_name(name: str) -> tuple[str, int]:
    """Folded, so that `guard2` and `Guard 2` are one name."""
    match = _NUMBERED.fullmatch(folded := fold_name(name))
    return (match[1], int(match[2])) if match else (folded, 0)
