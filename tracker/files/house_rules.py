"""House rules from outside the fight: the GM's files, and a scenario's own."""

from pathlib import Path

from tracker.effects.adopting import switch_on
from tracker.effects.reading import games_of, packed, read_set, unpacked
from tracker.engine.catalogue import Catalogue
from tracker.engine.errors import Malformed
from tracker.engine.fields import is_none, read_value
from tracker.engine.ruleset import Rules
from tracker.engine.state import AnyFight
from tracker.engine.text import match_word, read_name
from tracker.engine.tree import Tree, located
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.games import all_games, find_rules
from tracker.files.reading import naming, read_text


def checked(rules: Rules, tree: Tree) -> str:
    text = packed(tree)
    try:
        unpacked(rules, text)  # which remembers it, as a simulation needs
    except Malformed:
        read_set(rules, tree)  # for the same error, with its line
        raise
    return text


def read_file(rules: Rules, path: Path) -> str:
    with naming(path):
        return checked(rules, parse_yaml(read_text(path)))


def adopt(rules: Rules, fight: AnyFight, tree: Tree, catalogue: Catalogue) -> None:
    """A scenario's `house_rules`: names in the library, or sets written out under their names."""
    if isinstance(tree, dict):
        for name, written in tree.items():
            with located(name):
                switch_on(rules, fight, read_name(name), checked(rules, written))
        return
    with located(tree):
        for word in [] if is_none(tree) else read_value(list[str], tree, "house_rules"):
            name = match_word("set of house rules", word, catalogue.house_rules)
            switch_on(rules, fight, name, catalogue.read_house_rules(name))


def fitting_games(tree: Tree, asked: str | None) -> tuple[list[Rules], list[str]]:
    """The games that a set fits, and why not the rest. It must fit any that it names."""
    named = [asked] if asked else games_of(tree)
    fitting, misfits = [], dict[str, Malformed]()
    with located(tree):
        games = list(map(find_rules, named)) or all_games().usable
    for rules in games:
        try:
            checked(rules, tree)
            fitting.append(rules)
        except Malformed as error:
            misfits[rules.id] = error
    if misfits and (named or not fitting):
        raise max(misfits.values(), key=lambda each: each.line or 0)  # the game that read furthest
    return fitting, [f"Not for {game}: line {e.line}: {e}" for game, e in misfits.items()]
