"""The rule sets that ship: each a folder here with a `RULES`, or a `data/ID/game.yaml`."""

from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules
from weakref import WeakValueDictionary

import msgspec

from tracker.effects.commands import commands_for, traits_for
from tracker.engine.data_files import data_folder, shipped_tree
from tracker.engine.errors import Malformed
from tracker.engine.ruleset import Rules, RuleSet
from tracker.engine.text import match_word
from tracker.engine.tree import Tree
from tracker.engine.verbs import common_commands

DEFAULT = "d10"
MOST_CHARACTERS = 200_000  # of a written game
# A game that is read twice would have two kinds of unit, which never compare as equal.
_IN_USE = WeakValueDictionary[tuple[str, str], Rules]()


def coded_ids() -> list[str]:
    found = (module.name for module in iter_modules(__path__) if module.ispkg)
    return sorted(name for name in found if name not in ("shared", "written"))


def rule_set_ids() -> list[str]:
    return [*coded_ids(), *sorted(each.parent.name for each in data_folder("").glob("*/game.yaml"))]


@cache
def load_rules(name: str) -> Rules:
    if (name := match_word("rule set", name, rule_set_ids())) not in coded_ids():
        return copied_rules(name, _packed(shipped_tree(name, "game")))
    rules: Rules = import_module(f"{__name__}.{name}").RULES
    return rules


@lru_cache(maxsize=32)
def copied_rules(id: str, source: str) -> Rules:
    """From a fight's own copy of a written game, which was checked when it was made."""
    if not source:
        return load_rules(id)
    if known := _IN_USE.get((id, source)):
        return known
    from tracker.rules.written.ruleset import WrittenRules

    try:
        return _IN_USE.setdefault(
            (id, source), WrittenRules(id, msgspec.json.decode(source), source)
        )
    except msgspec.DecodeError:
        raise Malformed(f"This copy of the game {id} cannot be read.") from None


def read_rules(id: str, tree: Tree, idle: set[tuple[int, str]] | None = None) -> Rules:
    """A written game, checked whole. `idle` is kept to its effects that have not run, by line."""
    from tracker.rules.written.ruleset import WrittenRules

    source = _packed(tree)
    if idle is None:
        try:
            rules = copied_rules(id, source)
            assert isinstance(rules, WrittenRules)
            rules.read_all()
            return rules
        except Malformed:
            pass  # it is raised again below, with its line
    rules = WrittenRules(id, tree, source)
    rules.idle = idle
    rules.read_all()
    return rules


def _packed(tree: Tree) -> str:
    if len(text := msgspec.json.encode(tree, enc_hook=str).decode()) > MOST_CHARACTERS:
        raise Malformed(f"A game is at most {MOST_CHARACTERS:,} characters long.")
    return text


RuleSet.common_commands = lambda rules: [*common_commands(rules), *commands_for(rules)]
RuleSet.traits_for = traits_for
RuleSet.find = copied_rules
