"""Smaller effects: loose dice, choices, and flags on a roll."""

import re

from tracker.effects.adjusting import naming, worded
from tracker.effects.expressions import expression
from tracker.effects.scene import Scene, Step
from tracker.effects.scope import Scope
from tracker.engine.moments import Value
from tracker.engine.questions import Ask, keyed
from tracker.engine.text import fold, match_word, read_name
from tracker.rules.written.effects.fields import Deed
from tracker.rules.written.effects.passing import worked
from tracker.rules.written.outline.game import game_of
from tracker.rules.written.outline.state import Fighter


def roll(text: str, scope: Scope) -> Step:
    dice, name = worded(r"(.+?)(?: as ([a-z]\w*))?", text).groups()
    total, key = (
        worked(dice, scope, name or "roll"),
        naming(name or "rolled", Value(int, ""), scope),
    )

    def step(scene: Scene) -> None:
        scene.names[key], working = total(scene)
        if scene.trait:
            scene.say(f"{dice} rolls {working or scene.names[key]}.")
        elif working:
            who = f"{scene.it.name} rolls" if scene.it else "Rolled"
            scene.table.say(f"  {who}{f' for {name}' * bool(name)}: {working}.")

    return step


def choose(text: str, scope: Scope) -> Deed:
    name, among = worded(r"([a-z]\w*) from (.+ (?:or|to) .+)", text).groups()
    ask = game_of(scope).asks_by_key[fold(name)] = Ask(name.lower(), among, players=True)
    if " or " not in among.lower():
        return _choose_a_number(ask, *re.split("(?i) to ", among, maxsplit=1), scope=scope)
    words = list(map(read_name, re.split("(?i) or ", among)))
    key = naming(name, Value(str, "", None, words), scope)

    def deed(scene: Scene, unit: Fighter) -> None:
        prompt = f"{unit.name}: which {name.replace('_', ' ')}?"
        scene.names[key] = scene.table.choose(ask, prompt, keyed(words), words[0], by=unit)

    return deed


def _choose_a_number(ask: Ask, *ends: str, scope: Scope) -> Deed:
    least, most = (expression(each, scope, int).get for each in ends)
    key = naming(ask.key, Value(int, ""), scope)

    def deed(scene: Scene, unit: Fighter) -> None:
        low, high = int(least(scene) or 0), int(most(scene) or 0)
        prompt = f"{unit.name}: {ask.key.replace('_', ' ')}, from {low} to {high}?"
        asked = high > low
        scene.names[key] = (
            scene.table.number(ask, prompt, low, low, high, by=unit) if asked else low
        )

    return deed


def grant(text: str, scope: Scope) -> Step:
    flag = match_word("flag", worded("(.+)", text)[1], game_of(scope).flags)

    def step(scene: Scene) -> None:
        assert scene.changes
        scene.changes.granted.setdefault(flag, scene.label)

    return step


def reveal(text: str, scope: Scope) -> Deed:
    worded("", text)
    return lambda scene, unit: scene.table.unhide(unit)
