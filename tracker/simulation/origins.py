"""Where each simulated fight starts: a scenario, or a saved encounter as it stands."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

import msgspec

from tracker.engine.order import make_order
from tracker.engine.roster.muster import Recruit
from tracker.engine.ruleset import Rules
from tracker.engine.running.step import open_fight, perform
from tracker.engine.state import AnyFight
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.engine.tree import Tree, as_pairs
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.library import Library
from tracker.files.opening import parse_start, starting_point
from tracker.files.reading import decode, naming, read_bytes
from tracker.files.scenario import OWN_TRAITS, Opening, lay_out
from tracker.simulation.variants import HOUSE_RULES
from tracker.storage.bundle import BUNDLE_BYTES


class Origin(Protocol):
    """It is sent to other processes."""

    @property
    def rules(self) -> Rules: ...

    def open(self, seed: int, options: Mapping[str, str]) -> AnyFight:
        """A fight of its own, with this seed and these world rules."""


class _Layout(NamedTuple):
    state: bytes
    recruits: list[Recruit] | None  # None if opening it rolls no dice, and so it is open already


class Scenario:
    """Read once, but opened for each fight, so that initiative and the like are rolled afresh."""

    def __init__(self, pairs: dict[str, Tree], library: Library) -> None:
        self.pairs, self.library = pairs, library
        self._layouts: dict[tuple[tuple[str, str], ...], _Layout] = {}  # by their world rules

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Scenario, (self.pairs, self.library)

    @property
    def rules(self) -> Rules:
        return self.library.rules

    def open(self, seed: int, options: Mapping[str, str]) -> AnyFight:
        key = tuple(options.items())
        if key not in self._layouts:
            table, read = lay_out(self._amended(options), catalogue=self.library)
            self._layouts[key] = _Layout(msgspec.json.encode(table.fight), read)
        state, recruits = self._layouts[key]
        fight: AnyFight = msgspec.json.decode(state, type=self.rules.fight_type)
        fight.seed = seed
        if recruits is not None:
            open_fight(recruits, Table(self.rules, fight, logging=False, catalogue=self.library))
            if not fight.draws:
                self._layouts[key] = _Layout(msgspec.json.encode(fight), None)
        return fight

    def _amended(self, options: Mapping[str, str]) -> dict[str, Tree]:
        pairs, options = self.pairs, dict(options)
        if HOUSE_RULES in options:
            pairs = _replacing(pairs, {HOUSE_RULES: options.pop(HOUSE_RULES)})
        if options:
            written = next((tree for key, tree in pairs.items() if fold(key) == "options"), "")
            merged = _replacing(as_pairs(written, "options"), options)
            pairs = _replacing(pairs, {"options": merged})
        return pairs


def _replacing(pairs: Mapping[str, Tree], changes: Mapping[str, Tree]) -> dict[str, Tree]:
    changed = set(map(fold, changes))
    return {key: tree for key, tree in pairs.items() if fold(key) not in changed} | dict(changes)


class Saved(NamedTuple):
    rules: Rules
    state: bytes

    @classmethod
    def of(cls, rules: Rules, fight: AnyFight) -> "Saved":
        return cls(rules, msgspec.json.encode(fight))

    def open(self, seed: int, options: Mapping[str, str]) -> AnyFight:
        fight: AnyFight = msgspec.json.decode(self.state, type=self.rules.fight_type)
        fight.seed = seed
        if not options:
            return fight
        table = Table(self.rules, fight, logging=False, catalogue=Library(self.rules))
        for name, value in sorted(options.items(), key=lambda pair: pair[0] != HOUSE_RULES):
            orders = [make_order("option", name=name, value=value)]
            if name == HOUSE_RULES:
                orders = [
                    make_order("house", name=each, off=True)
                    for each in fight.house_rules
                    if each != OWN_TRAITS
                ]
                orders += [make_order("house", name=value)] * (value != "none")
            for order in orders:
                perform(order, table)
        return fight


def read_origin(path: Path) -> Origin:
    """A scenario, or an exported encounter. A mistake is refused here, with its line."""
    with naming(path):
        data = read_bytes(path, BUNDLE_BYTES)  # once only: it may be a pipe
        start = parse_start(data, default_seed=0)
    if not isinstance(start, Opening):
        return Saved.of(*starting_point(start))
    pairs = as_pairs(parse_yaml(decode(data)), "A scenario")
    return Scenario(pairs, Library(start.rules, live=False))
