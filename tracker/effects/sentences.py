"""Effects, each written as a short sentence: a verb, perhaps whom, and the rest."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from tracker.effects import adjusting, deeds
from tracker.effects.scene import Getter, Scene, Step
from tracker.effects.scope import Scope
from tracker.engine.errors import Malformed, listed, unknown
from tracker.engine.ruleset import Rules
from tracker.engine.text import clean
from tracker.engine.tree import Tree

_WORK = 20  # steps, for an effect that changes the fight
_WHEN = {
    "roll": "attacks, is attacked, checks",
    "outcome": "hits, misses, is hit, is missed, passes, fails",
    "damage": "deals damage, takes damage",
}


class Effect(NamedTuple):
    usage: str
    help: str
    read: Callable[[str, Scope], Step]
    changing: tuple[str, ...] = ()  # what must be under way, if anything


class Dialect(Protocol):
    """What a game that is written in this vocabulary adds to it."""

    @property
    def effects(self) -> Mapping[str, Effect]: ...
    @property
    def traits(self) -> Mapping[str, Any]:
        """Its own, which are in force in all its fights."""

    def step(self, pairs: dict[str, Tree], scope: Scope, place: str, depth: int) -> Step | None:
        """A step of its own kind, if this map is one."""

    def watched(self, step: Step, text: str, line: int | None) -> Step: ...


def dialect_of(rules: Rules) -> Dialect | None:
    return rules.vocabulary.dialect() if rules.vocabulary.dialect else None


def on_a_unit(usage: str, help: str, read: Callable[[str, Scope], deeds.Deed]) -> Effect:
    """It waits until the rule that is under way has finished."""

    def reader(text: str, scope: Scope) -> Step:
        who, rest = _whom(text, scope)
        deed = read(rest, scope)

        def now(scene: Scene) -> None:
            if (unit := who(scene)) and unit.id in scene.fight.units:
                scene.stage.work(scene, _WORK)
                deed(scene, unit)

        return in_its_time(now)

    return Effect(f"[WHO] {usage}".strip(), help, reader)


def in_its_time(deed: Step) -> Step:
    return lambda scene: scene.stage.later(scene, deed) if scene.changes else deed(scene)


def _whom(text: str, scope: Scope) -> tuple[Getter, str]:
    match = re.fullmatch(r"(\w+)(?:'s |’s |\.| |$)(.*)", text)
    if match and (named := scope.unit(match[1])):
        return named.get, match[2].strip()
    it = scope.unit("it")
    assert it
    return it.get, text


COMMON = {
    "add": Effect(
        "N", "to the roll, in its favour, or the damage", adjusting.add, ("roll", "damage")
    ),
    "subtract": Effect("N", "from either", adjusting.subtract, ("roll", "damage")),
    "multiply": Effect("by N", "the damage", adjusting.multiply, ("damage",)),
    "divide": Effect("by N", "the damage, rounding down", adjusting.divide, ("damage",)),
    "at least": Effect("N", "of damage", adjusting.at_least, ("damage",)),
    "at most": Effect("N", "of damage", adjusting.at_most, ("damage",)),
    "no damage": Effect("", "from this attack", adjusting.no_damage, ("outcome", "damage")),
    "reroll": Effect("", "once for each trait", adjusting.reroll, ("outcome",)),
    "succeed": Effect("", "the roll hits or passes after all", adjusting.succeed, ("outcome",)),
    "fail": Effect("", "it misses or fails after all", adjusting.fail, ("outcome",)),
    "roll": Effect("DICE [as NAME]", "its total is then rolled, or NAME", adjusting.roll),
    "let": Effect("NAME = VALUE", "names a value for what follows", adjusting.let),
    "damage": on_a_unit("N", "as the GM's command does", deeds.damage),
    "heal": on_a_unit("N", "likewise", deeds.heal),
    "give": on_a_unit("CONDITION [with DM] [for N rounds]", "a condition", deeds.give),
    "clear": on_a_unit("CONDITION", "ends one", deeds.clear),
    "set": on_a_unit("FIELD to VALUE", "any field or counter that set takes", deeds.set_),
    "change": on_a_unit("FIELD by N", "a number, up or down", deeds.change),
    "flee": on_a_unit("", "it leaves the field", deeds.flee),
    "end turn": on_a_unit("", "if it is acting", deeds.end_turn),
    "say": Effect(
        "TEXT", "to all who see it; {target} is a name", lambda *a: in_its_time(deeds.say(*a))
    ),
    "remind": Effect("TEXT", "in the GM's bar", lambda *a: in_its_time(deeds.remind(*a))),
}


def effects_of(rules: Rules) -> dict[str, Effect]:
    own = rules.vocabulary.deeds.items()
    found = COMMON | {verb: on_a_unit("", e.help, deeds.of_the_game(verb, e)) for verb, e in own}
    return found | dict(dialect.effects) if (dialect := dialect_of(rules)) else found


def sentence(text: str, scope: Scope) -> Step:
    text, effects = " ".join(clean(text).split()), effects_of(scope.rules)
    fitting = (verb for verb in effects if f"{text.lower()} ".startswith(f"{verb} "))
    if not (verb := max(fitting, key=len, default="")):
        if re.fullmatch("[-+−] ?[0-9]+", text):
            raise Malformed(
                f"Write it as: {'add' if text[0] == '+' else 'subtract'} {text[1:].strip()}."
            )
        if (who := text.partition(" ")[0].lower()) in ("it", "them", "target", "attacker"):
            raise Malformed(f"The effect comes first, and then whom it befalls: heal {who} 2.")
        raise unknown("effect", text.partition(" ")[0], effects)
    effect, rest = effects[verb], text[len(verb) :].strip()
    if effect.changing and scope.changing not in effect.changing:
        moments = ", ".join(_WHEN[each] for each in effect.changing).split(", ")
        raise Malformed(f"{verb} works only when: {listed(moments, 'or')}.")
    scope.mentioned.add(verb)
    try:
        return effect.read(rest, scope)
    except adjusting.Misworded:
        raise Malformed(f"Write it as: {verb} {effect.usage}".strip() + ".") from None


def split(text: str) -> list[str]:
    """At its commas, except within brackets or quotes, or in what is said."""
    sentences, depth = [""], 0
    for piece in re.findall(r'"[^"]*"|.', text, re.DOTALL):
        depth += (piece in "([{") - (piece in ")]}")
        if piece in ",\n" and not depth and not re.match(r"\s*(say|remind) ", sentences[-1], re.I):
            sentences.append("")
        else:
            sentences[-1] += piece
    return [each for each in sentences if each.strip()]
