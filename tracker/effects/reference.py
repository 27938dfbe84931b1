"""A game's moments, values and effects, for `tracker rules` and the app's help."""

from collections.abc import Mapping

from tracker.effects.moments import AFTER, moments_of
from tracker.effects.sentences import effects_of
from tracker.effects.values import unit_values, weapon_values
from tracker.engine.meanings import Line, Section
from tracker.engine.moments import Value
from tracker.engine.ruleset import Rules


def trait_reference(rules: Rules) -> list[Section]:
    effects = [Line(f"{verb} {e.usage}".strip(), e.help) for verb, e in effects_of(rules).items()]
    moments, words = moments_of(rules), rules.vocabulary
    verbs = [name.removeprefix(AFTER) for name in moments if name.startswith(AFTER)]
    when = [
        Line(name, each.help + f". The other unit is {each.other}" * bool(each.other))
        for name, each in moments.items()
        if each.help
    ]
    facts = {name: fact for each in moments.values() for name, fact in each.facts.items()}
    around = {
        "distance": Value(int, f"from it, in {words.measure}, where that is known"),
        "allies_within(N)": Value(int, f"its allies that stand within N {words.measure}"),
        "enemies_within(N)": Value(int, "likewise"),
    }
    return [
        Section("Traits: moments, for when", [*when, Line("after VERB", ", ".join(verbs))]),
        Section("Traits: values of a roll or an attack", _lines(facts | dict(words.facts or {}))),
        Section("Traits: values of a unit", _lines({**unit_values(rules), **around})),
        Section("Traits: values of a weapon", _lines(weapon_values(rules))),
        Section("Traits: effects, for do", effects),
    ]


def _lines(values: Mapping[str, Value]) -> list[Line]:
    return [
        Line(
            name
            + ".NAME" * (each.kind is dict)
            + (f" is {'|'.join(each.words)}" if each.words else ""),
            each.help,
        )
        for name, each in values.items()
    ]
