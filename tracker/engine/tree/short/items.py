"""An item from text: its name, its figure, and then any other part by its word.

`Armour 3 defence regain 1`, `Laser 4D magazine 20 automatic`, `STR 5 -1`.
"""

import re
from collections.abc import Iterable
from itertools import pairwise

from tracker.engine import limits
from tracker.engine.errors import Ambiguous, Malformed, quoted, unknown
from tracker.engine.text import fold
from tracker.engine.tree.short.pieces import is_number, unquoted, words_of
from tracker.engine.tree.short.shape import Shape

_NUMBER = re.compile(r"[+\-−]?\d+(?:\.\d+)?(?:/\d+)?°?")
_SIGNED = re.compile(r"[+\-−]\d{1,6}")
_DICE = re.compile(r"(?:\d+[dD]\d*|[dD]\d+)(?:[+\-−]\d+)?")


class ItemReader:
    """`known` names need no figure, and may hold any word."""

    def __init__(self, shape: Shape, known: Iterable[str] = ()) -> None:
        self._shape, self._known = shape, set(map(fold, known)) - {""}
        parts = [part for part in shape.inner if part.name != "name"]
        self._parts = {fold(part.name): part for part in parts}
        self._choices = {
            fold(choice): part
            for part in parts
            if part.kind == "word"
            for choice in part.choices
            if choice[0].isalpha()
        }
        self._usual = {fold(word): part for part in parts for word in part.usual}
        self._signed = next((part.name for part in parts if part.signed and not part.needed), "")

    def read(self, piece: str) -> dict[str, str]:
        """The parts that are given, by their names."""
        if len(piece) > limits.LINE:
            raise Malformed(f"{self._shape.name} is at most {limits.LINE:,} characters long.")
        words = words_of(piece.replace(",", " ") if not self._shape.named else piece)
        length, sure = self._name_length(words) if self._shape.named else (0, True)
        found = self._read_parts(words[length:])
        if not sure:
            self._check_name(words[:length], words[length:], found)
        name = unquoted(" ".join(words[:length]).removesuffix(":"))
        return ({"name": name} if name else {}) | found

    def is_figure(self, word: str) -> bool:
        kinds = [part.kind for part in self._shape.figures[:1]]
        return any((_NUMBER if kind == "number" else _DICE).fullmatch(word) for kind in kinds)

    def is_keyword(self, word: str) -> bool:
        return word[0].isalpha() and (fold(word) in self._parts or fold(word) in self._choices)

    # The name

    def _name_length(self, words: list[str]) -> tuple[int, bool]:
        """In words, and whether they can be nothing else."""

        def ends_at(at: int) -> bool:
            return at == len(words) or self.is_keyword(words[at])

        for at in range(min(len(words), limits.NAME), 0, -1):
            known = fold(unquoted(" ".join(words[:at]))) in self._known
            if known and (ends_at(at) or self.is_figure(words[at])):
                return at, True
        for at, word in enumerate(words):
            if word.endswith(":") or (not at and unquoted(word) != word):
                return at + 1, True
            if self.is_figure(word) and (ends_at(at + 1) or fold(words[at + 1]) in self._usual):
                return at, False
            if at and (self._is_flat(words, at) if self._shape.figures else ends_at(at)):
                return at, True
        return next((at for at, w in enumerate(words) if self.is_figure(w)), len(words)), False

    def _is_flat(self, words: list[str], at: int) -> bool:
        """A plain number in the place of dice, as in `Net 0 save str`."""
        if not (words[at].isdigit() and words[at + 1 :]) or any(map(self.is_keyword, words[1:at])):
            return False
        pairs = pairwise(words)
        dice = any(self.is_figure(word) and not self.is_keyword(before) for before, word in pairs)
        return not dice and (self.is_keyword(after := words[at + 1]) or fold(after) in self._usual)

    def _check_name(self, name: list[str], rest: list[str], found: dict[str, str]) -> None:
        if not name:
            return
        self._check_early_parts(name, rest, found)
        if not rest:
            return
        whole, last = quoted(" ".join(name + rest)), fold(name[-1])
        if_a_name = f"If it is the name, write {' '.join(name)[:60]}: {rest[0]}."
        if any(map(self.is_figure, name)):
            raise Ambiguous(f"{whole} may be two, with no comma between them. {if_a_name}")
        signed = self._signed
        if signed and signed not in found and name[1:] and _SIGNED.fullmatch(name[-1]):
            better = " ".join([*name[:-1], rest[0], signed, name[-1]])[:80]
            raise Ambiguous(
                f"In {whole}, {name[-1]} may be the {signed}: write {better}. {if_a_name}"
            )
        part = self._choices.get(last) or self._parts.get(last)
        fits = part and (last in self._choices or (part.kind == "number" and is_number(rest[0])))
        if part and fits and part.name not in found:
            raise Ambiguous(
                f"In {whole}, {quoted(name[-1])} may be the {part.name}, which goes after the "
                f"{self._shape.figures[0].name} with no comma. {if_a_name}"
            )

    def _check_early_parts(self, name: list[str], rest: list[str], found: dict[str, str]) -> None:
        """As in `Hail dc 15 2d8`, where the part would be lost in the name."""
        for at, (word, value) in enumerate(pairwise(name[1:]), 1):
            part = self._parts.get(fold(word))
            if not (part and part.name not in found and self._shape.figures):
                continue
            if is_number(value) if part.kind == "number" else fold(value) in part.choices:
                figure = self._shape.figures[0]
                given = rest[0] if rest else "4" if figure.kind == "number" else "2d6"
                better = " ".join([*name[:at], given, *name[at:], *rest[1:]])[:120]
                unlisted = f"{' '.join(name[:at])[:60]} is not in the library. " * bool(self._known)
                raise Ambiguous(
                    f"{unlisted}The {figure.name} comes straight after the name, as in {better}. "
                    f"If all that is the name, write {' '.join(name)[:60]}: {given}."
                )

    # The other parts

    def _read_parts(self, words: list[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        while words:
            word, *words = words
            waiting = [part for part in self._shape.figures if part.name not in found]
            flat = word.isdigit() and not found
            if part := self._parts.get(fold(word.removesuffix(":"))):
                value, words = self._value(part, words, found)
            elif part := self._choices.get(fold(word)) or self._usual.get(fold(word)):
                value = word
            elif waiting and (self.is_figure(word) or flat or not self._shape.named):
                part, value = waiting[0], word.removesuffix("°")
            else:
                raise self._stray(word)
            if part.name in found:
                raise Malformed(f"{part.name} is given twice: {quoted(found[part.name])} is first.")
            if (second := part.out_of or part.slash) and "/" in value:
                value, _, found[second] = value.partition("/")
            found[part.name] = value
        return found

    def _value(self, part: Shape, words: list[str], found: dict[str, str]) -> tuple[str, list[str]]:
        """From the words after a part's own, and what is left of them."""
        if part.kind == "flag":
            said = words[:1] and fold(words[0]) in ("yes", "no")
            return (words[0], words[1:]) if said else ("yes", words)
        if not words:
            raise Malformed(f"{part.name} needs a value after it.")
        if words[1:] and fold(words[1]) in map(fold, part.endings):
            return " ".join(words[:2]), words[2:]
        if part.kind in ("number", "word") or unquoted(words[0]) != words[0]:
            return unquoted(words[0]), words[1:]
        end = next((at for at, w in enumerate(words) if at and self.is_keyword(w)), len(words))
        other = self._choices.get(fold(words[end])) if words[end:] else None
        if other and part.kind == "text":
            if other.name not in found:
                raise Ambiguous(
                    f"{quoted(words[end])} may be the {other.name}, or the end of "
                    f"{quoted(' '.join([part.name, *words[: end + 1]]))}. Give the {other.name} "
                    f"before {part.name}: {', '.join(other.choices)}."
                )
            end += 1
        return " ".join(words[:end]), words[end:]

    def _stray(self, word: str) -> Malformed:
        if is_number(word):
            likely = f", as in {self._signed} {word[:9]}" * bool(
                self._signed and _SIGNED.match(word)
            )
            return Malformed(f"{quoted(word)} is a number too many. Say what it is{likely}.")
        names = [part.name for part in self._parts.values()]
        error = unknown("word", word, [*names, *self._choices, *self._usual])
        text = next((part.name for part in self._parts.values() if part.kind == "text"), "")
        return Malformed(f"{error} Or write {text} {word[:30]}.") if text else error
