"""Dice notation, typed faces, and the tracker's own seeded rolls."""

import re
from functools import lru_cache
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Malformed, quoted

_NOTATION = re.compile(r"([0-9]{0,6})d([0-9]{0,6}|%)([+-][0-9]{1,6})?")
_NEXT_DICE = re.compile(r"\+(?= ?[0-9]{0,6} ?[dD])")
_PART = re.compile(r"([-+]?) ?(?:([0-9]{0,6}d[0-9%]{0,6})|([0-9]{1,6}))(?: +([a-z][a-z -]*))?")
_STEP = 0x9E3779B97F4A7C15
_MASK = 2**64 - 1


class Dice(NamedTuple):
    number: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")


@lru_cache(maxsize=1024)
def read_dice(text: str) -> Dice:
    """`3d6`, `d20`, `d%`, or Traveller's `2D+1`, whose dice have six sides."""
    match = _NOTATION.fullmatch("".join(text.lower().replace("−", "-").split()))
    if not match:
        raise Malformed(f"{quoted(text)} is not dice. Write 2D+1, 3d6 or d20.")
    sides = 100 if match[2] == "%" else int(match[2] or 6)
    dice = Dice(int(match[1] or 1), sides, int(match[3] or 0))
    check_count(dice.number)
    if dice.number < 1 or not 2 <= sides <= limits.SIDES_OF_A_DIE:
        raise Malformed(f"Roll at least one die, of 2 to {limits.SIDES_OF_A_DIE:,} sides.")
    return dice


def read_throw(text: str) -> list[Dice]:
    """Dice of several kinds, added together: `1d8+2d6+3`."""
    throw = [read_dice(each) for each in _NEXT_DICE.split(text)]
    check_count(sum(each.number for each in throw))
    return throw


def check_count(count: int) -> None:
    if count > limits.DICE:
        raise Malformed(f"That is {count:,} dice, and the limit is {limits.DICE:,}.")


def split_faces(text: str) -> list[str]:
    return text.replace(",", " ").split()


def read_face(text: str, sides: int) -> int:
    if text.isascii() and text.isdigit() and len(text) < 6:
        face = int(text)
        if face == 0 and sides in (10, 100):  # as these dice are printed
            return sides
        if 1 <= face <= sides:
            return face
    raise Malformed(f"A d{sides} cannot show {quoted(text)}: its faces are 1 to {sides}.")


def draw(seed: int, counter: int, below: int) -> int:
    """The `counter`th number of a seed's stream, from 0 to `below` − 1 (SplitMix64)."""
    return _mix(_start(seed) + (counter + 1) * _STEP) * below >> 64


def faces(seed: int, counters: range, sides: int) -> list[int]:
    """As `draw` gives them, from 1."""
    start, found = _start(seed), []
    for counter in counters:
        found.append((_mix(start + (counter + 1) * _STEP) * sides >> 64) + 1)
    return found


def _mix(value: int) -> int:
    value &= _MASK
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31


_start = lru_cache(maxsize=4)(_mix)


class Part(NamedTuple):
    """Of a throw such as `2d10+6 piercing + 1d6 fire`. A plain number has no dice."""

    dice: Dice
    type: str = ""


@lru_cache(maxsize=1024)
def read_parts(text: str) -> tuple[Part, ...]:
    """A word gives its type to all that stands before it and has none."""
    if len(text) > limits.NAME:
        raise Malformed(f"Dice are written in at most {limits.NAME} characters.")
    parts: list[Part] = []
    spelt = re.sub(r",| plus | and ", "+", text.lower().replace("−", "-")).strip()
    for piece in [] if spelt in ("", "none") else re.split(r"(?<=.)(?=\+|- ?[0-9])", spelt):
        if not (match := _PART.fullmatch(piece.strip())) or (match[1] == "-" and not match[3]):
            raise Malformed(f"{quoted(text)} is not dice. Write 2D+1, 3d6, 4 or 1d8+2 fire.")
        dice = read_dice(match[2]) if match[2] else Dice(0, 6, int(match[1] + match[3]))
        parts.append(Part(dice))
        parts = [each._replace(type=each.type or match[4] or "") for each in parts]
    check_count(sum(each.dice.number for each in parts))
    return tuple(parts)


@lru_cache(maxsize=1024)
def average(text: str) -> float:
    return sum(n * (sides + 1) / 2 + plus for (n, sides, plus), _ in read_parts(text))
