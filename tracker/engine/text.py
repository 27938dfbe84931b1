"""Reading the words and numbers that people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from tracker.engine import limits
from tracker.engine.errors import Ambiguous, Malformed, listed, quoted, unknown

_BREAKS = re.compile(r"[\t\n\r\v\f\x85\xa0\u2028\u2029]+")
# Controls, invisible spaces and hyphens, marks that reverse text, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_AS_TYPED = str.maketrans("’‘“”–\u2010", "''\"\"--")  # a word processor's marks
_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(?:\.0*)?")
_IDLE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")
# A real minus sign, and the full-width figures of East Asian keyboards.
_FIGURES = str.maketrans("−\uff0b\uff0d", "-+-") | {0xFF10 + n: str(n) for n in range(10)}
_INVISIBLE = ("Cf", "Mn", "Zs")
_YES = {"yes", "y", "true", "on", "1"}
_NO = {"no", "n", "false", "off", "0"}


def clean(text: str) -> str:
    """One line of plain text, which can never be a terminal escape."""
    return _UNPRINTABLE.sub("", _BREAKS.sub(" ", text)).strip()


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    """What makes two names the same: `Guard 2` is `guard2`, but `Guard 1 2` is not `Guard 12`."""
    spaced = " ".join(unicodedata.normalize("NFKC", name).translate(_AS_TYPED).casefold().split())
    return _IDLE_SPACE.sub("", spaced)


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """What makes two keywords the same: `Defense_AP` is `defence-ap`."""
    plain = fold_name(word).replace("_", "").replace("-", "")
    return plain.replace("defense", "defence").replace("armor", "armour")


def match_word(kind: str, word: str, valid: Iterable[str], *, prefix: bool = False) -> str:
    """The valid spelling of `word`."""
    if word in (options := list(valid)):
        return options[options.index(word)]
    wanted = fold(word)
    found = [each for each in options if fold(each) == wanted][:1]
    if not found and prefix and wanted:
        found = [each for each in options if fold(each).startswith(wanted)]
    if len(found) > 1:
        raise Ambiguous(f"{quoted(word)} could be {listed(found, 'or')}.")
    if not found:
        raise unknown(kind, word, options)
    return found[0]


def read_name(text: str, what: str = "name") -> str:
    name = " ".join(clean(text).split())
    if all(unicodedata.category(each) in _INVISIBLE for each in name):
        raise Malformed(f"A {what} cannot be empty.")
    if len(name) > limits.NAME:
        raise Malformed(f"A {what} is at most {limits.NAME} characters long.")
    return name


def read_int(text: str, what: str, low: int | None = None, high: int | None = None) -> int:
    match = _WHOLE.fullmatch(text.strip().translate(_FIGURES))
    if not match:
        raise Malformed(f"{what} must be a whole number, not {quoted(text)}.")
    value = int(match[1])
    low = -limits.NUMBER if low is None else low
    high = limits.NUMBER if high is None else high
    if value < low:
        raise Malformed(f"{what} must be at least {low:,}, not {value}.")
    if value > high:
        raise Malformed(f"{what} must be at most {high:,}, not {value}.")
    return value


def read_bool(text: str, what: str) -> bool:
    word = text.strip().casefold()
    if word not in _YES | _NO:
        raise Malformed(f"{what} must be yes or no, not {quoted(text)}.")
    return word in _YES


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def number_in(name: str) -> str:
    """What tells `slot 3` or `3rd` from its fellows: its digits, if they stand together."""
    runs = re.findall("[0-9]+", name)
    return runs[0] if len(runs) == 1 else ""
