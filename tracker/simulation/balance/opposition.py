"""Whom a side faces, and the same fight with more or fewer of them."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Malformed, Refusal
from tracker.engine.naming import find_side, stem_of
from tracker.engine.order import Order, make_order
from tracker.engine.questions import reference
from tracker.engine.ruleset import Rules
from tracker.engine.running.step import perform
from tracker.engine.state import AnyFight, Unit
from tracker.engine.table import Table
from tracker.engine.text import clean, read_int
from tracker.engine.tree import Tree, as_text, by_folded_key
from tracker.engine.verbs.numbers import kinds
from tracker.files.library import Library
from tracker.files.scenario import listed_entries
from tracker.simulation.origins import Origin, Scenario

Counts = tuple[int, ...]  # how many of each kind


class Kind(NamedTuple):
    """An entry of a scenario, or namesakes in a saved fight."""

    name: str
    units: list[Unit]
    rank_and_file: bool  # it has a count or a number, unlike somebody with a name of their own
    entry: int = 0  # its place in the scenario


class Opposition:
    def __init__(self, origin: Origin, side: str | None) -> None:
        self.origin, self.fight = origin, origin.open(0, {})
        if not self.fight.units:
            raise Malformed("There is nobody here yet. Add a party and its opposition first.")
        self.side = self.fight.players if side is None else find_side(self.fight, side)
        standing = kinds(origin.rules, self.fight)
        self.party = sum(len(each) for each in standing if each[0].side == self.side)
        if not self.party:
            raise Malformed(f"Nobody of {self.side} is standing, so it has no chance to win.")
        if isinstance(origin, Scenario):
            listed = by_folded_key(origin.pairs, "A scenario")["units"][1]
            self._entries = list(listed_entries(list(listed), origin.library, self.fight))
            found = list(self._by_entry({unit.id for each in standing for unit in each}))
        else:
            found = [_namesakes(each) for each in standing]
        self.kinds = _told_apart([each for each in found if each.units[0].side != self.side])
        if not self.kinds:
            raise Malformed(f"{self.side} has no opposition. Add one foe, and it can be balanced.")
        self.present: Counts = tuple(len(each.units) for each in self.kinds)

    def _by_entry(self, standing: set[str]) -> Iterator[Kind]:
        everyone = iter(self.fight.everyone.values())
        for place, entry in enumerate(self._entries):
            written = {key: tree for key, (_, tree) in by_folded_key(entry, "A unit").items()}
            count = as_text(written.get("count", ""), "count")
            units = list(islice(everyone, read_int(count or "1", "count")))
            if units[0].id in standing:
                name = clean(as_text(written.get("name", ""), "name")) or stem_of(units[0].name)
                yield Kind(name, units, bool(count) or _namesakes(units).rank_and_file, place)

    def order_for(self, counts: Counts) -> Order | None:
        """The command that gives a saved fight these numbers, unless it has them."""
        changes = [
            f"{count} {reference(kind.units[0])}"
            for kind, count in zip(self.kinds, counts, strict=True)
            if count != len(kind.units)
        ]
        return make_order("numbers", wanted=", ".join(changes)) if changes else None

    def with_numbers(self, counts: Counts) -> Origin:
        if not isinstance(self.origin, Scenario):
            order = self.order_for(counts)
            library = Library(self.origin.rules, live=False)
            return _Amended(self.origin, order, library) if order else self.origin
        wanted = {kind.entry: count for kind, count in zip(self.kinds, counts, strict=True)}
        units = [
            _with(entry, "count", str(wanted[place])) if place in wanted else entry
            for place, entry in enumerate(self._entries)
            if wanted.get(place) != 0
        ]
        return Scenario(_with(self.origin.pairs, "units", units), self.origin.library)

    def allows(self, counts: Counts) -> bool:
        """A map has only so many squares, and a follower needs its leader."""
        if not any(counts) or sum(counts) > limits.UNITS:
            return False
        try:
            self.with_numbers(counts).open(0, {})
        except Refusal:
            return False
        return True

    def in_words(self, counts: Counts) -> str:
        pairs = zip(self.kinds, counts, strict=True)
        return ", ".join(f"{count} × {kind.name}" for kind, count in pairs if count)


def _namesakes(units: list[Unit]) -> Kind:
    name = stem_of(units[0].name)
    return Kind(name, units, any(unit.name != name for unit in units))


def _told_apart(found: list[Kind]) -> list[Kind]:
    named: dict[str, Kind] = {}
    for kind in found:
        name, number = kind.name, 1
        while name in named:
            name, number = f"{kind.name} ({number + 1})", number + 1
        named[name] = kind._replace(name=name)
    return list(named.values())


def _with(tree: Tree, key: str, value: Tree) -> dict[str, Tree]:
    return dict((by_folded_key(tree, key) | {key: (key, value)}).values())


class _Amended(NamedTuple):
    """A saved fight after one more command, whose dice are each fight's own."""

    origin: Origin
    order: Order
    library: Library

    @property
    def rules(self) -> Rules:
        return self.origin.rules

    def open(self, seed: int, options: Mapping[str, str]) -> AnyFight:
        fight = self.origin.open(seed, options)
        perform(self.order, Table(self.rules, fight, logging=False, catalogue=self.library))
        return fight
