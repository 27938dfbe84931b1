"""Why the tracker says no. A refusal always leaves the fight as it was."""

from collections.abc import Iterable

ROUND_OVER = "The round is over: next starts a new one."


class Refusal(Exception):
    """Input that cannot be acted on. Its text is for the GM."""


class Malformed(Refusal):
    """Input that cannot be understood, with its line if it came from a file."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class ForOtherGames(Malformed):
    """A sound file, which names the rule sets that it is for."""


class Ambiguous(Malformed):
    """Input with more than one reading."""


class Illegal(Refusal):
    """A command that the rules forbid, and that the GM's `!` overrules."""


def unknown(kind: str, word: str, valid: Iterable[str], line: int | None = None) -> Malformed:
    """An error that names the nearest valid word, or else lists them."""
    words = list(dict.fromkeys(valid))
    message = f"Unknown {kind} {quoted(word)}."
    if close := nearest(word, words):
        message += f" Did you mean {close}?"
    elif words:
        message += f" Try {listed(words, 'or')}."
    return Malformed(message, line)


def nearest(word: str, valid: Iterable[str], likeness: float = 0.6) -> str:
    """The valid word of which this one may be a misspelling, or else nothing."""
    from difflib import get_close_matches

    spellings = {each.casefold(): each for each in valid}
    close = get_close_matches(word[:80].casefold(), spellings, n=1, cutoff=likeness)
    return spellings[close[0]] if close else ""


def quoted(word: str) -> str:
    shown = "".join(each if each.isprintable() else "?" for each in word[:60])
    return f"'{shown}…'" if len(word) > 60 else f"'{shown}'"


def listed(words: Iterable[str], conjunction: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short when long."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
