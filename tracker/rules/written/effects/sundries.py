"""Smaller effects: loose dice, choices, flags on a roll, and conditions that a unit keeps up."""

import re

from tracker.effects import deeds
from tracker.effects.adjusting import naming, worded
from tracker.effects.expressions import expression
from tracker.effects.scene import Scene, Step
from tracker.effects.scope import Scope
from tracker.engine.bookkeeping import conditions
from tracker.engine.moments import Value
from tracker.engine.questions import Ask, keyed
from tracker.engine.state import Condition
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word, read_name
from tracker.rules.written.effects.fields import Deed
from tracker.rules.written.effects.passing import worked
from tracker.rules.written.outline.game import fight_of, game_of
from tracker.rules.written.outline.state import Combat, Fighter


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


def clear(text: str, scope: Scope) -> Deed:
    if "{" not in text:
        return deeds.clear(text, scope)
    fill = deeds.filled(text, scope)
    return lambda scene, unit: _lift(unit, fill(scene)[0], scene.table)


def hold(text: str, scope: Scope) -> Deed:
    scope.unit("it")
    fill = deeds.filled(text, scope)

    def deed(scene: Scene, unit: Fighter) -> None:
        name = deeds.condition_name(fill(scene)[0])
        if any(fold(each.name) == fold(name) and not each.keeper for each in unit.conditions):
            return  # it has another cause, which letting go must not end
        given = Condition(name=name, secret=scene.secret, keeper=scene.it.id)
        conditions.give(scene.fight, unit, given, scene.table)
        scene.it.holds = list(dict.fromkeys([*scene.it.holds, (unit.id, name)]))

    return deed


def let_go(fight: Combat, holder: Fighter, table: Table) -> None:
    held, holder.holds = holder.holds, []
    for key, name in held:
        unit = fight.everyone.get(key)
        if unit and any(each.keeper == holder.id and each.name == name for each in unit.conditions):
            _lift(unit, name, table)


def release(text: str, scope: Scope) -> Deed:
    worded("", text)
    return lambda scene, unit: let_go(fight_of(scene), unit, scene.table)


def _lift(unit: Fighter, name: str, table: Table) -> None:
    for each in [each for each in unit.conditions if fold(each.name) == fold(name)]:
        conditions.lift(unit, each, table)
