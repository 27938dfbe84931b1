"""The names that an expression may use where it stands, each with its kind."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from operator import attrgetter
from typing import Any, NamedTuple

from tracker.effects.scene import Getter, Scene
from tracker.effects.values import counter_of, having, unit_values, weapon_values
from tracker.engine.bookkeeping.kit import in_hand
from tracker.engine.errors import Malformed, nearest, unknown
from tracker.engine.moments import Value
from tracker.engine.ruleset import Rules
from tracker.engine.state import BaseWeapon, Unit
from tracker.engine.text import fold


class DiceText(str):
    """The kind of a value that is dice, not yet rolled."""


KINDS = {
    DiceText: "dice",
    int: "a number",
    bool: "true or false",
    str: "a word",
    dict: "a table",
    Unit: "a unit",
    BaseWeapon: "a weapon",
}


class Typed(NamedTuple):
    """A compiled expression. It gives None where there is no such unit, or no known value."""

    kind: type
    get: Getter
    words: Sequence[str] = ()
    holds: tuple[type, ...] = (int,)
    path: str = ""  # from the scene, if it is only an attribute that is always there
    fixed: Any = None  # its value, if that is the same in every scene


def constant(kind: type, value: Any) -> Typed:
    return Typed(kind, lambda _: value, fixed=value)


def _at(kind: type, path: str) -> Typed:
    return Typed(kind, attrgetter(path), path=path)


@dataclass
class Reads:
    """What some expressions look at. It is filled in as they are compiled."""

    names: set[str] = field(default_factory=set)  # folded
    attributes: frozenset[str] | None = frozenset()  # of units; None if there is more to them

    def add(self, attributes: frozenset[str] | None) -> None:
        if self.attributes is not None:
            self.attributes = None if attributes is None else self.attributes | attributes


def _find(names: Mapping[str, Any], word: str) -> Any:
    wanted = fold(word)
    for name, each in names.items():
        if fold(name) == wanted:
            return each
    return None


_NUMBERED = re.compile(r"(-?[0-9]{1,9})(?: ?[-–] ?[0-9]+|\+)?")  # `3`, `3-5` or `3+`


def row_of(table: Mapping[str, Any] | None, key: Any) -> Any:
    """A number finds the last row that is not above it."""
    if not table or key is None:
        return None
    if isinstance(key, str):
        return table[key] if key in table else _find(table, key)
    for least, name in _numbered(tuple(table)):
        if least <= key:
            return table[name]
    return None


@lru_cache(maxsize=256)
def _numbered(names: tuple[str, ...]) -> list[tuple[int, str]]:
    """The highest first."""
    rows = {int(match[1]): name for name in names if (match := _NUMBERED.fullmatch(name))}
    return sorted(rows.items(), reverse=True)


def _kind(value: Value) -> type:
    return int if value.kind is float else value.kind


@dataclass(frozen=True)
class Scope:
    rules: Rules
    statuses: Sequence[str]  # the traits and conditions that the file knows
    counters: Sequence[str]
    units: Mapping[str, str] = field(default_factory=dict)  # the scene's attribute, by name
    names: dict[str, Value] = field(default_factory=dict)  # facts, and what has been worked out
    changing: str = ""
    mentioned: set[str] = field(default_factory=set)
    reads: Reads = field(default_factory=Reads)

    def within(self, **changes: Any) -> "Scope":
        """What is named in there is not known outside."""
        changes.setdefault("names", dict(self.names))
        return replace(self, **changes)

    def unit(self, word: str) -> Typed | None:
        if attribute := _find(self.units, word):
            self.mentioned.add(attribute)
            return _at(Unit, "it") if attribute == "it" else Typed(Unit, attrgetter(attribute))
        if fold(word) in ("it", "target", "attacker", "them"):
            here = " and ".join(self.units) or "no unit: use each"
            raise Malformed(f"There is no {word} at this moment. There is {here}.")
        return None

    def name(self, word: str) -> Typed:
        """A bare word: a fact, a unit, or something of `it`."""
        if value := _find(self.names, word):
            self.reads.names.add(key := fold(word))
            return Typed(_kind(value), lambda s: s.names.get(key), value.words, value.holds)
        shadowed = fold(word) == "level" and "level" in unit_values(self.rules)
        if not shadowed and (found := self.unit(word) or self._own(fold(word))):
            return found
        it = self.unit("it") if "it" in self.units else None
        if it and (found := self._of_a_unit(it, word)):
            return found
        numbers = self.rules.vocabulary.numbers
        if value := _find(numbers, word):
            return self._asked(_at(Unit, "fight"), value)
        known = [*self.names, *self.units, *_OWN, *numbers, *(self._words() if it else ())]
        raise self._unknown("value", word, known)

    def _own(self, word: str) -> Typed | None:
        if (found := _OWN.get(word)) and found.fixed is None:
            self.reads.add(_IN_HAND.rests_on if word == "weapon" else None)
        return found

    def knows(self, word: str) -> bool:
        try:
            return bool(self.name(word))
        except Malformed:
            return False

    def _unknown(self, kind: str, word: str, known: Sequence[str]) -> Malformed:
        if nearest(word, known):
            return unknown(kind, word, known)
        return Malformed(
            f"{unknown(kind, word, ())} They are listed by: tracker rules {self.rules.id}"
        )

    def part(self, owner: Typed, word: str) -> Typed:
        if owner.kind is dict:
            get = (row := self.row(owner, constant(str, word))).get
            return Typed(int, lambda scene: get(scene) or 0) if row.kind is int else row
        if owner.kind is BaseWeapon:
            if value := _find(weapon_values(self.rules), word):
                return self._asked(owner, value)
            raise unknown("value of a weapon", word, weapon_values(self.rules))
        if owner.kind is not Unit:
            raise Malformed(f"That is {KINDS[owner.kind]}, which has no {word}.")
        if found := self._of_a_unit(owner, word):
            return found
        raise self._unknown("value of a unit", word, self._words())

    def row(self, owner: Typed, key: Typed) -> Typed:
        """`skills[weapon.skill]`; or `it[ability]`, whose every word must name a number."""
        table, which = owner.get, key.get
        if owner.kind is Unit and key.words:
            parts = {word: self.part(owner, word) for word in key.words}
            if all(each.kind is int for each in parts.values()):
                return Typed(int, lambda s: e.get(s) if (e := row_of(parts, which(s))) else None)
        if owner.kind is not dict or key.kind not in (str, int):
            raise Malformed("In TABLE[ROW], the first is a table, and the row a word or a number.")
        kind, *holds = owner.holds
        return Typed(kind, lambda s: row_of(table(s), which(s)), owner.words, tuple(holds))

    def _of_a_unit(self, unit: Typed, word: str) -> Typed | None:
        key, distance = fold(word), self.rules.vocabulary.distance
        if key == "weapon":
            return self._asked(unit, _IN_HAND)
        if key == "distance":
            self.reads.add(None)

            def away(scene: Scene) -> float | None:
                other = unit.get(scene)
                return distance(scene.fight, scene.it, other) if other and scene.it else None

            return Typed(int, away)
        if key == "inline" and (in_line := self.rules.vocabulary.in_line):
            self.reads.add(None)
            return Typed(
                bool, lambda s: bool(s.it and (e := unit.get(s)) and in_line(s.fight, s.it, e))
            )
        value = _find(unit_values(self.rules), word)
        if value and value.kind is not bool:
            return self._asked(unit, value)
        if key in map(fold, self.counters):
            return self._asked(unit, Value(int, "", lambda _, each: counter_of(each, key)))
        return self._status(unit, word)

    def status(self, owner: Typed, word: str, quoted: bool) -> Typed:
        """`target is prone`, `weapon is stunner`. A word in quotes may be any condition."""
        if owner.kind is Unit and (found := self._status(owner, word)):
            return found
        value = _find(weapon_values(self.rules), word) if owner.kind is BaseWeapon else None
        if value and value.kind is bool:
            return self._asked(owner, value)
        if quoted or fold(word) in map(fold, self.statuses):
            return self._asked(owner, having(fold(word)))
        known = self._flags() if owner.kind is Unit else self.statuses
        raise Malformed(f"{unknown('status', word, known)} For one of your own, use quotes.")

    def _status(self, unit: Typed, word: str) -> Typed | None:
        key, tests = fold(word), []
        for name, value in unit_values(self.rules).items():
            if value.kind is bool and fold(name) == key:
                tests.append(value)
            elif value.kind is not str:
                continue
            elif spelt := next((each for each in value.words if fold(each) == key), None):
                tests.append(_being(value, spelt))
        if key in map(fold, self.statuses):
            tests.append(having(key))
        return self._asked(unit, reduce(_either, tests)) if tests else None

    def _flags(self) -> Iterator[str]:
        for name, value in unit_values(self.rules).items():
            yield from [name] if value.kind is bool else value.words
        yield from self.statuses

    def _words(self) -> list[str]:
        return [*unit_values(self.rules), "weapon", "distance", *self.counters, *self._flags()]

    def _asked(self, owner: Typed, value: Value) -> Typed:
        """There is a closure for each case, since these are most of what a simulation runs."""
        of, get, kind = owner.get, value.get, _kind(value)
        assert get
        if owner.kind is Unit:  # a weapon is read whole
            self.reads.add(value.rests_on)
        if owner.path and value.attribute:
            return _at(kind, f"{owner.path}.{value.attribute}")._replace(
                words=value.words, holds=value.holds
            )

        def asked(scene: Scene) -> Any:
            return None if (found := of(scene)) is None else get(scene.fight, found)

        def kept(scene: Scene) -> Any:
            return getattr(of(scene), attribute, None)

        def of_the_weapon(scene: Scene) -> Any:
            return getattr(scene.weapon or of(scene), attribute, None)

        if not (attribute := value.attribute):
            return Typed(kind, asked, value.words, value.holds)
        plain = of_the_weapon if owner is _OWN["weapon"] else kept
        return Typed(kind, plain, value.words, value.holds)


def _being(value: Value, word: str) -> Value:
    get = value.get
    assert get
    return Value(bool, "", lambda fight, unit: get(fight, unit) == word, rests_on=value.rests_on)


def _either(one: Value, other: Value) -> Value:
    first, second, reads = one.get, other.get, Reads(attributes=one.rests_on)
    assert first and second
    reads.add(other.rests_on)
    return Value(
        bool, "", lambda f, u: bool(first(f, u) or second(f, u)), rests_on=reads.attributes
    )


_IN_HAND = Value(
    BaseWeapon, "", lambda _, unit: in_hand(unit.carried), rests_on=frozenset(["carried"])
)
_OWN = {
    "round": Typed(int, attrgetter("fight.round")),
    "level": Typed(int, attrgetter("level")),
    "weapon": Typed(
        BaseWeapon, lambda scene: scene.weapon or (in_hand(scene.it.carried) if scene.it else None)
    ),
    "yes": constant(bool, True),
    "no": constant(bool, False),
}
