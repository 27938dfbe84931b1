"""The versions of a fight to compare: `--vary NAME=A,B`."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from tracker.engine.bookkeeping.world_rules import is_world_rule, set_world_rules, world_rules
from tracker.engine.errors import Malformed, quoted, unknown
from tracker.engine.naming import find_side
from tracker.engine.ruleset import Rules
from tracker.engine.state import AnyFight, clone
from tracker.engine.text import fold, match_word
from tracker.files.library import Library

MOST_VARIANTS = 12
HOUSE_RULES = "house_rules"  # varied like a world rule: one set in place of the fight's, or none


class Change(NamedTuple):
    """One value of one thing that is varied."""

    name: str
    value: str
    sides: tuple[str, ...] = ()  # whose tactic it is; with none, it is a world rule


class Variant(NamedTuple):
    changes: tuple[Change, ...] = ()

    @property
    def options(self) -> dict[str, str]:
        return {each.name: each.value for each in self.changes if not each.sides}

    @property
    def tactics(self) -> dict[str, str]:
        """By side. One side's own comes before one for everybody."""
        widest_first = sorted(self.changes, key=lambda each: -len(each.sides))
        return {side: each.value for each in widest_first for side in each.sides}


def read_variants(rules: Rules, fight: AnyFight, texts: Sequence[str]) -> list[Variant]:
    """Every combination of the values. With nothing varied, the one fight as it is."""
    axes: dict[str, list[Change]] = {}
    for changes in (_read_changes(rules, fight, text) for text in texts):
        if axes.setdefault(changes[0].name, changes) is not changes:
            raise Malformed(f"{changes[0].name} is varied twice.")
    if (count := prod(map(len, axes.values()))) > MOST_VARIANTS:
        raise Malformed(f"That is {count:,} versions to compare, and the limit is {MOST_VARIANTS}.")
    return [Variant(changes) for changes in product(*axes.values())]


def _read_changes(rules: Rules, fight: AnyFight, text: str) -> list[Change]:
    name, equals, listing = text.rpartition("=")
    words = [word.strip() for word in listing.split(",") if word.strip()]
    if not (name and equals and words):
        raise Malformed(
            f"--vary cannot read {quoted(text)}. Write NAME=A,B, as in tactic=aggressive,cautious."
        )
    side, _, last = name.rpartition(".")
    if fold(last) == "tactic":
        sides = (find_side(fight, side),) if side else tuple(fight.sides)
        name = f"{sides[0]}.tactic" if side else "tactic"
        values = [match_word("tactic", word, rules.tactics) for word in words]
    elif fold(name) == fold(HOUSE_RULES):
        kept, name, sides = Library(rules), HOUSE_RULES, ()
        values = [
            match_word("set of house rules", word, ["none", *kept.house_rules]) for word in words
        ]
        for each in set(values) - {"none"}:
            kept.read_house_rules(each)
    else:
        known = [each.name for each in world_rules(rules, fight)]
        if not is_world_rule(rules, name):
            tactics = ["tactic", *(f"{each}.tactic" for each in fight.sides)]
            raise unknown("world rule", name, [*tactics, HOUSE_RULES, *known])
        name, sides = next((each for each in known if fold(each) == fold(name)), name), ()
        values = [_spelt(rules, fight, name, word) for word in words]
    return [Change(name, value, sides) for value in dict.fromkeys(values)]


def _spelt(rules: Rules, fight: AnyFight, name: str, word: str) -> str:
    set_world_rules(rules, trial := clone(fight), {name: word})
    return next((each.value for each in world_rules(rules, trial) if each.name == name), word)
