"""`tracker check`: what a file is, and whether it is sound."""

from pathlib import Path
from typing import NamedTuple

from tracker.effects.reading import read_set
from tracker.engine.errors import Malformed, listed
from tracker.engine.text import fold, plural
from tracker.engine.tree import Tree, line_of
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.games import GAMES, game_id
from tracker.files.house_rules import fitting_games
from tracker.files.library import HOUSE_RULES, Library
from tracker.files.library_file import read_library
from tracker.files.opening import parse_start
from tracker.files.reading import STANDARD_INPUT, check_size, decode, naming, read_bytes
from tracker.files.scenario import Opening, open_scenario
from tracker.files.shipped import rules_in_brief
from tracker.rules import read_rules, rule_set_ids
from tracker.storage.bundle import BUNDLE_BYTES, Bundle, is_bundle

_OF_A_GAME = {"actions", "pools", "statuses"}


class Draft(NamedTuple):
    """A written game that reads without a mistake."""

    library: Library
    idle: set[tuple[int, str]]  # by line: all of it that has not happened, as it is played
    remarks: list[str]


class Fit(NamedTuple):
    """Of a set of house rules."""

    games: list[str]
    traits: list[str]
    options: int
    misfits: list[str]

    def __str__(self) -> str:
        parts = [plural(self.options, "world rule")] * bool(self.options) + self.traits
        return f"House rules for {listed(self.games)}: {listed(parts, most=50)}."


def check_file(path: Path, rules: str | None) -> Opening | Bundle | Fit | Draft:
    with naming(path):
        data = read_bytes(path, BUNDLE_BYTES)
        if not is_bundle(text := decode(data, BUNDLE_BYTES)):
            check_size(len(data))
            keys = set(map(fold, tree)) if isinstance(tree := parse_yaml(text), dict) else set()
            if path.absolute().parent.name == GAMES or (keys & _OF_A_GAME and "units" not in keys):
                return _draft(path, tree)
            if path.absolute().parent.name == HOUSE_RULES or keys & {"traits", "units"} == {
                "traits"
            }:
                games, misfits = fitting_games(tree, rules)
                _, options, traits = read_set(games[0], tree)
                names = [each.name for each in traits.values()]
                return Fit([each.id for each in games], names, len(options), misfits)
        return parse_start(data, rules=rules, default_seed=0)


def _draft(path: Path, tree: Tree) -> Draft:
    idle: set[tuple[int, str]] = set()
    name = "game" if path is STANDARD_INPUT else game_id(path)
    rules = read_rules(name, tree, idle)
    rules_in_brief(rules)
    own = rules.sections.get("library", "")
    sections = read_library("", lambda: own, rules, strict=True)[0]
    library = Library(rules, live=False)
    for template in sections.get("templates", ()):
        unit = {"template": template, "side": "one"}
        try:
            open_scenario({"units": [unit]}, catalogue=library, seed=0)
        except Malformed as error:
            raise Malformed(
                f"{template}: {error}", line_of(sections["templates"][template])
            ) from None
    taken = [f"{name} is a game that ships. To play yours, give its file another name."]
    return Draft(library, idle, taken * (name in rule_set_ids()) + library.problems())
