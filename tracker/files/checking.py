"""`tracker check`: what a file is, and whether it is sound."""

from pathlib import Path
from typing import NamedTuple

from tracker.effects.reading import read_set
from tracker.engine.errors import listed
from tracker.engine.text import fold, plural
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.house_rules import fitting_games
from tracker.files.library import HOUSE_RULES
from tracker.files.opening import parse_start
from tracker.files.reading import check_size, decode, naming, read_bytes
from tracker.files.scenario import Opening
from tracker.storage.bundle import BUNDLE_BYTES, Bundle, is_bundle


class Fit(NamedTuple):
    """Of a set of house rules."""

    games: list[str]
    traits: list[str]
    options: int
    misfits: list[str]

    def __str__(self) -> str:
        parts = [plural(self.options, "world rule")] * bool(self.options) + self.traits
        return f"House rules for {listed(self.games)}: {listed(parts, most=50)}."


def check_file(path: Path, rules: str | None) -> Opening | Bundle | Fit:
    with naming(path):
        data = read_bytes(path, BUNDLE_BYTES)
        if not is_bundle(text := decode(data, BUNDLE_BYTES)):
            check_size(len(data))
            keys = set(map(fold, tree)) if isinstance(tree := parse_yaml(text), dict) else set()
            if path.absolute().parent.name == HOUSE_RULES or keys & {"traits", "units"} == {
                "traits"
            }:
                games, misfits = fitting_games(tree, rules)
                _, options, traits = read_set(games[0], tree)
                names = [each.name for each in traits.values()]
                return Fit([each.id for each in games], names, len(options), misfits)
        return parse_start(data, rules=rules, default_seed=0)
