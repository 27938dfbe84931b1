"""A set of house rules, read and checked whole: every word of it is known before a die falls."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import msgspec

from tracker.effects import blocks, sentences
from tracker.effects.deeds import GIVING, condition_name
from tracker.effects.moments import OF_THE_FIGHT, WHOSE, moments_of
from tracker.effects.scope import Scope
from tracker.effects.values import unit_values
from tracker.engine.bookkeeping.world_rules import set_world_rules
from tracker.engine.errors import ForOtherGames, Malformed, listed, unknown
from tracker.engine.fields import items_of, read_value
from tracker.engine.ruleset import Rules
from tracker.engine.text import clean, fold, match_word, read_name
from tracker.engine.tree import Tree, as_pairs, as_text, keyed_by, located

MOST_CHARACTERS = 100_000
MOST_RULES = 500
_SET_KEYS = ("about", "rules", "options", "counters", "conditions", "traits")
_TRAIT_KEYS = ("about", "for", "secret", "rules")
_RULE_KEYS = ("when", "while down", *blocks.KEYS)
# No name begins with a space.
EVERYONE, THE_FIGHT, GROUND, SIDE = " everyone", " fight", " ground ", " side "


class Rule(NamedTuple):
    trait: str
    secret: bool
    bearer: str  # the trait's folded name, or one of the four above
    moment: str
    whose: str
    while_down: bool
    body: blocks.Block
    place: str
    has_target: bool
    decides: frozenset[str]  # those of its effects that can change a roll's outcome


class Trait(NamedTuple):
    name: str
    about: str
    secret: bool
    rules: list[Rule]


class HouseRules(NamedTuple):
    about: str
    options: dict[str, Tree]
    traits: dict[str, Trait]  # by folded name


def games_of(tree: Tree) -> list[str]:
    """Those that the set says it is for. With none, it is for any that it fits."""
    named = keyed_by(tree, "A set of house rules", _SET_KEYS).get("rules", "")
    return list(read_value(list[str], named, "rules"))


def read_set(rules: Rules, tree: Tree) -> HouseRules:
    keys = keyed_by(tree, "A set of house rules", _SET_KEYS)
    sentences.dialect_of(rules)  # a written game's facts are known once its actions are read
    if (games := games_of(tree)) and fold(rules.id) not in map(fold, games):
        with located(keys["rules"]):
            raise ForOtherGames(f"These are for {listed(games)}, and this fight is {rules.id}.")
    options = as_pairs(keys.get("options", ""), "options")
    set_world_rules(rules, rules.fight_type(), options)
    written = as_pairs(keys.get("traits", ""), "traits")
    counters, conditions = (
        read_value(list[str], keys.get(k, ""), k) for k in ("counters", "conditions")
    )
    statuses = [*written, *conditions, *given(written), *rules.vocabulary.conditions]
    traits = read_traits(written, Scope(rules, statuses, counters))
    if not (options or traits):
        raise Malformed("It has neither options nor traits.")
    return HouseRules(read_value(str, keys.get("about", ""), "about"), options, traits)


def read_traits(written: dict[str, Tree], scope: Scope) -> dict[str, Trait]:
    traits: dict[str, Trait] = {}
    for name, item in written.items():
        with located(name):
            traits[fold(name)] = _trait(read_name(name, "trait's name"), item, scope)
            if sum(len(each.rules) for each in traits.values()) > MOST_RULES:
                raise Malformed(f"A set holds at most {MOST_RULES} rules.")
    return traits


def given(tree: Tree) -> Iterator[str]:
    """The conditions that any of its effects give."""
    if not isinstance(tree, str):
        for item in tree.values() if isinstance(tree, dict) else tree:
            yield from given(item)
        return
    for each in sentences.split(tree):
        pattern = rf"\s*give (?:(?:it|them|target|attacker) )?{GIVING}\s*"
        if match := re.fullmatch(pattern, each, re.IGNORECASE):
            yield condition_name(match[1])


def _trait(name: str, tree: Tree, scope: Scope) -> Trait:
    """One rule, a list of them, or a map with `rules`. With no rule, it is only a name."""
    keys = (
        {"rules": tree}
        if isinstance(tree, list)
        else keyed_by(tree, name, _TRAIT_KEYS + _RULE_KEYS)
    )
    own = {key: keys.pop(key) for key in _TRAIT_KEYS if key in keys}
    if keys and "rules" in own:
        raise Malformed(f"{name} has rules, so {next(iter(keys))} belongs inside one of them.")
    secret = read_value(bool, own.get("secret") or "no", "secret")
    with located(own.get("for")):
        bearer = _bearer(name, as_text(own.get("for", ""), "for"), scope.rules)
    bodies = [keys] if keys else items_of(own.get("rules", []))
    rules: list[Rule] = []
    for index, body in enumerate(bodies):
        with located(body):
            model = name, secret, bearer
            rules += _rules(model, keyed_by(body, "A rule", _RULE_KEYS), f"{name} {index}", scope)
    return Trait(name, read_value(str, own.get("about", ""), "about"), secret, rules)


def _bearer(name: str, text: str, rules: Rules) -> str:
    word, _, rest = " ".join(text.lower().removeprefix("the ").split()).partition(" ")
    if not word:
        return fold(name)
    kind = match_word(
        "for", {"everybody": "everyone"}.get(word, word), ("everyone", "fight", "ground", "side")
    )
    if kind == "side":
        return SIDE + fold(read_name(rest, "side's name"))
    if kind != "ground":
        if rest:
            raise Malformed(f"for is {kind} alone. To narrow it, use if.")
        return f" {kind}"
    if (ground := unit_values(rules).get("ground")) is None:
        raise Malformed(f"{rules.title} has no maps, and so no ground.")
    return GROUND + match_word("ground", rest, ground.words)


def _rules(
    model: tuple[str, bool, str], keys: dict[str, Tree], place: str, scope: Scope
) -> Iterator[Rule]:
    if not (when := keys.pop("when", "")):
        raise Malformed("It needs a when, such as when: attacks.")
    while_down = read_value(bool, keys.pop("while down", "no"), "while down")
    for text in read_value(list[str], when, "when"):
        with located(when):
            whose, name = _moment(text, model[2], scope.rules)
        moment = moments_of(scope.rules)[name]
        units = {} if model[2] == THE_FIGHT else {"it": "it"}
        units |= {moment.other: "other"} if moment.other else {}
        units |= {} if whose == "it" else {"them": "them"}
        facts = {**((scope.rules.vocabulary.facts or {}) if moment.attack else {}), **moment.facts}
        inner = scope.within(units=units, names=facts, changing=moment.changing, mentioned=set())
        body = blocks.Block(keys, inner, place)
        decides = frozenset(inner.mentioned & {"reroll", "succeed", "fail"})
        yield Rule(
            *model, name, whose, while_down, body, place, "other" in inner.mentioned, decides
        )


def _moment(text: str, bearer: str, rules: Rules) -> tuple[str, str]:
    words, known = re.sub(r"^an? ", "", clean(text).lower()).split(), list(moments_of(rules))
    whose = words.pop(0) if words[1:] and words[0] in WHOSE else "it"
    if not (name := next((each for each in known if fold(each) == fold(" ".join(words))), "")):
        raise unknown("moment", " ".join(words), known)
    if name in (*OF_THE_FIGHT, "used") and whose != "it":
        raise Malformed(f"{name} is nobody's moment in particular. Leave out {whose}.")
    if bearer == THE_FIGHT and name not in OF_THE_FIGHT and whose != "anyone":
        raise Malformed(
            f"The fight has no {name} of its own. Write anyone {name}, or for: everyone."
        )
    return whose, name


def packed(tree: Tree) -> str:
    """As a fight keeps it."""
    if len(text := msgspec.json.encode(tree, enc_hook=str).decode()) > MOST_CHARACTERS:
        raise Malformed(f"A set of house rules is at most {MOST_CHARACTERS:,} characters long.")
    return text


@lru_cache(maxsize=32)
def unpacked(rules: Rules, text: str) -> HouseRules:
    return read_set(rules, msgspec.json.decode(text))


class InForce(NamedTuple):
    traits: dict[str, Trait]
    by_bearer: dict[str, list[Rule]]
    heeded: frozenset[str]  # the moments that any of them answers
    watched: frozenset[str]  # those that any answers when they are another unit's
    grounded: bool  # some are for those who stand on a kind of ground


@lru_cache(maxsize=32)
def in_force(rules: Rules, *sets: str) -> InForce:
    """Where two have a trait of one name, the later has it. The game's own come first."""
    traits: dict[str, Trait] = dict(game.traits) if (game := sentences.dialect_of(rules)) else {}
    traits |= {key: each for text in sets for key, each in unpacked(rules, text).traits.items()}
    every, by_bearer = [rule for each in traits.values() for rule in each.rules], defaultdict(list)
    for rule in every:
        by_bearer[rule.bearer].append(rule)
    return InForce(
        traits,
        dict(by_bearer),
        frozenset(rule.moment for rule in every),
        frozenset(rule.moment for rule in every if rule.whose != "it"),
        any(bearer.startswith(GROUND) for bearer in by_bearer),
    )
