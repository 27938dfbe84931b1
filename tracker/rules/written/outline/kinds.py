"""One field or argument as a game declares it: its kind, its default and its bounds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from operator import attrgetter
from typing import Annotated, Any, Literal, get_args

import msgspec

from tracker.effects.scope import DiceText
from tracker.engine import limits
from tracker.engine.dice import read_parts
from tracker.engine.errors import Malformed, listed, nearest, quoted, unknown
from tracker.engine.fields import Field, Scope, is_none, read_value
from tracker.engine.moments import Value
from tracker.engine.state import Unit
from tracker.engine.text import clean, fold, match_word, read_name
from tracker.engine.tree import Tree, as_pairs, as_text, keyed_by, located

Kind = Literal["number", "flag", "word", "text", "dice", "table", "list", "digits", "unit"]
Lasts = Literal["always", "campaign", "fight", "round", "turn"]
_KEYS = ("kind", "default", "words", "about", "min", "max", "lasts", "rare", "slash")
_EMPTY: dict[Kind, Any] = {"number": 0, "flag": False, "table": {}, "list": []}
_SCOPES: dict[Lasts, Scope] = {"always": "sheet", "campaign": "lasting"}
_KEYWORDS = ("and", "or", "not", "is", "in", "if", "else", "has", "yes", "no", "true", "false")
_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # without I and O, which look like figures
_MOST_WORDS = 100
_A_SLIP = 0.75  # of likeness, which `fier` has to `fire`, and `hellfire` has not
ROLL_KEYS = (
    "to hit", "check", "named", "as", "needs", "under", "margin", "modifiers", "outcomes", "hit",
    "miss", "pass", "fail", "natural",
)  # fmt: skip


@dataclass
class Declared:
    name: str
    kind: Kind
    default: Any = None
    needed: bool = False  # no default was written
    words: tuple[str, ...] = ()  # what a word can be, what text usually is, or what each digit is
    about: str = ""
    low: int | None = None
    high: int | None = None
    lasts: Lasts = "always"
    rare: bool = False
    more: dict[str, Tree] = field(default_factory=dict)  # the keys that are its section's own
    slash: str = ""  # as in `Field`

    @cached_property
    def attribute(self) -> str:
        """The mark keeps it clear of the tracker's own attributes."""
        return f"{self.name}_"

    @property
    def type(self) -> Any:
        if self.kind == "word":
            return Literal[self.words]
        kinds = {"flag": bool, "table": dict[str, int], "list": list[str]}
        number = int if self.needed or self.default is not None else int | None
        return (kinds | {"number": number}).get(self.kind, str)

    def read(self, tree: Tree) -> Any:
        if self.kind in ("dice", "digits"):
            text = clean(as_text(tree, self.name))
            return self._read_dice(text) if self.kind == "dice" else self._read_digits(text)
        if self.kind == "text" and is_none(tree):
            return ""
        value = read_value(self.type, tree, self.name, self.low, self.high)
        if self.kind in ("text", "list"):
            self._check_spelling([value] if self.kind == "text" else _notes(value))
        return value

    def _read_dice(self, text: str) -> str:
        parts = read_parts(text)
        self._check_spelling(each.type for each in parts)
        return text if parts else ""

    def _check_spelling(self, given: Iterable[str]) -> None:
        """A word of the GM's own is welcome, but a slip would quietly match nothing."""
        usual = {fold(each): each for each in self.words}
        for word in (each for each in given if usual and each and fold(each) not in usual):
            within = (usual[fold(each)] for each in word.split() if fold(each) in usual)
            if meant := next(within, "") or nearest(word, self.words, _A_SLIP):
                raise Malformed(f"Unknown word {quoted(word)}. Did you mean {meant}?")

    def _read_digits(self, text: str) -> str:
        digits, least = re.sub("[- ]", "", text.upper()), len(self.default or "")
        if not least <= len(digits) <= len(self.words) or set(digits) - set(_DIGITS):
            raise Malformed(
                f"{quoted(text)} is no {self.name}. Write a digit each for "
                f"{listed(self.words[: least or None])}: 0 to 9, or A (10) to Z without I and O."
            )
        return digits

    @property
    def is_a_tally(self) -> bool:
        """What the rules count within a turn is of no use to a reader."""
        return self.kind == "number" and self.lasts == "turn"

    def as_struct_field(self, *, needed: bool = False) -> tuple[str, Any, Any]:
        if self.kind == "unit":  # an id, which is not the GM's to type
            return self.attribute, str, ""
        own = Field(
            self.about or f"its {self.name.replace('_', ' ')}",
            _SCOPES.get(self.lasts, "moment"),
            self.low,
            self.high,
            self.read if self.kind in ("dice", "digits", "text", "list") else None,
            rare=self.rare or self.lasts in ("round", "turn"),
            scratch=self.is_a_tally,
            usual=self.words if self.kind == "text" else (),
            endings=self.words if self.kind == "dice" else (),
            slash=self.slash,
        )
        default = msgspec.NODEFAULT if needed else self.default
        if default and self.kind in ("table", "list"):
            default = msgspec.field(default_factory=self.default.copy)
        return self.attribute, Annotated[self.type, own], default

    def value(self) -> Value:
        """As expressions see it."""
        kinds = {"number": int, "flag": bool, "word": str, "text": str, "dice": DiceText}
        return Value(
            (kinds | {"unit": Unit}).get(self.kind, dict),
            self.about,
            words=self.words if self.kind == "word" else (),
            holds=(str,) if self.kind == "list" else (int,),
        )

    def on_its_owner(self) -> Value:
        value, stored = self.value(), attrgetter(self.attribute)
        if self.kind == "unit":
            return value._replace(get=lambda fight, owner: fight.units.get(stored(owner)))
        if self.kind in ("list", "digits"):
            convert = _notes if self.kind == "list" else partial(_scores, self.words)
            return value._replace(
                get=lambda fight, owner: convert(stored(owner)),
                rests_on=frozenset([self.attribute]),
            )
        return value.kept_in(self.attribute)


def _notes(items: Sequence[str]) -> dict[str, str]:
    """Each word of a list, with whatever follows it in brackets."""
    notes = {}
    for each in reversed(items):
        word, _, note = each.partition("(")
        notes[word.strip()] = note.rstrip(") ")
    return notes


@lru_cache(maxsize=1024)
def _scores(names: tuple[str, ...], digits: str) -> dict[str, int]:
    return dict(zip(names, map(_DIGITS.index, digits), strict=False))


def label(name: str) -> str:
    """`HP`, `actions`, `full hp`."""
    return name.upper() if len(name) <= 3 else name.replace("_", " ")


def identifier(text: str) -> str:
    """A name that an expression can hold."""
    words = re.split("[-_ ]+", read_name(text).lower())
    if not re.fullmatch("[a-z][a-z0-9_]*", name := "_".join(words)) or name.endswith("_"):
        raise Malformed(
            f"{quoted(text)} cannot be a name. Use letters and figures, a letter first."
        )
    if re.fullmatch("d[0-9]+", name) or name in _KEYWORDS:
        raise Malformed(f"{quoted(text)} has a meaning already. Choose another name.")
    return name


def read_all(
    tree: Tree, what: str, own_keys: Sequence[str] = (), kind: Kind | None = None
) -> dict[str, Declared]:
    """Those of a section. They are all of one `kind`, if that is given."""
    with located(tree):
        if len(pairs := as_pairs(tree, what)) > _MOST_WORDS:
            raise Malformed(f"There are at most {_MOST_WORDS} {what}.")
    if kind:
        pairs = {name: {**as_pairs(item, name), "kind": kind} for name, item in pairs.items()}
    declared = (read_declared(name, item, own_keys) for name, item in pairs.items())
    found = {each.name: each for each in declared}
    if missing := next((e.slash for e in found.values() if e.slash and e.slash not in found), ""):
        with located(tree):
            raise unknown("field for a slash", missing, found)
    return found


def read_declared(name: str, tree: Tree, own_keys: Sequence[str] = ()) -> Declared:
    """`10`, `no`, `1d6`, `[standing, prone]`, a kind's name, or a map of all that can be said."""
    with located(name):
        keys: dict[str, Tree] = {"words" if isinstance(tree, list) else "default": tree}
        if isinstance(tree, dict):
            keys = keyed_by(tree, name, (*_KEYS, *own_keys))
        elif isinstance(tree, str) and fold(tree) in get_args(Kind):
            keys = {"kind": tree}
        words = tuple(map(read_name, read_value(list[str], keys.get("words", ""), "words")))
        kind = read_value(Kind, keys.get("kind") or _likely_kind(keys, words), "kind")
        found = Declared(
            identifier(name),
            kind,
            words=words,
            about=read_value(str, keys.get("about", ""), "about"),
            low=read_value(int | None, keys.get("min", ""), "min"),
            high=read_value(int | None, keys.get("max", ""), "max"),
            lasts=read_value(
                Lasts, keys.get("lasts", "fight" if kind == "unit" else "always"), "lasts"
            ),
            rare=read_value(bool, keys.get("rare", "no"), "rare"),
            more={key: keys[key] for key in own_keys if key in keys},
            slash=identifier(as_text(keys["slash"], "slash")) if "slash" in keys else "",
        )
        if kind == "table" and found.low is None:
            found.low = -limits.NUMBER  # with a bound, `Rifle-1` is 1, and `dex -1` is still −1
        _give_default(found, keys.get("default", ""))
    return found


def _likely_kind(keys: dict[str, Tree], words: Sequence[str]) -> str:
    default = keys.get("default", "")
    if words or not isinstance(default, str):
        return "word" if words else "table" if isinstance(default, dict) else "list"
    if re.fullmatch("(?:[-+−]?[0-9]+|none)?", default):
        return "number"
    if fold(default) in ("yes", "no", "true", "false"):
        return "flag"
    if re.match("[0-9]*[dD]([0-9%+ -]|$)", default):
        return "dice"
    return match_word("kind", default, get_args(Kind))


def _give_default(found: Declared, tree: Tree) -> None:
    if not (found.kind in ("word", "digits")) <= len(found.words) <= _MOST_WORDS:
        raise Malformed(f"{found.name} needs words, at most {_MOST_WORDS}: words: [one, other].")
    if len(set(map(fold, found.words))) < len(found.words):
        raise Malformed(f"{found.name} has the same word twice.")
    if tree != "" and found.kind != "unit":
        found.default = 0 if found.kind == "number" and not is_none(tree) else None
        with located(tree):
            found.default = found.read(tree)
        return
    found.needed, found.default = True, _EMPTY.get(found.kind, "")
    if found.kind == "word":
        found.default = found.words[0]
    elif found.kind == "number":
        found.default = max(found.low or 0, 0) if (found.high or 0) >= 0 else found.high
