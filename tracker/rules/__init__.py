"""The rule sets. Each is a folder here whose `__init__.py` has a `RULES`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from tracker.effects.commands import commands_for, traits_for
from tracker.engine.ruleset import Rules, RuleSet
from tracker.engine.text import match_word
from tracker.engine.verbs import common_commands

DEFAULT = "d10"
RuleSet.common_commands = lambda rules: [*common_commands(rules), *commands_for(rules)]
RuleSet.traits_for = traits_for


def rule_set_ids() -> list[str]:
    found = (module.name for module in iter_modules(__path__) if module.ispkg)
    return sorted(name for name in found if name != "shared")


@cache
def load_rules(name: str) -> Rules:
    rules: Rules = import_module(f"{__name__}.{match_word('rule set', name, rule_set_ids())}").RULES
    return rules
