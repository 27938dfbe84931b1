"""The effects that change the fight. Each goes the way of the GM's own command."""

import re
from collections.abc import Callable

from tracker.effects.adjusting import MOST_DAMAGE, worded
from tracker.effects.amounts import amount
from tracker.effects.expressions import expression
from tracker.effects.scene import Scene, Step
from tracker.effects.scope import Scope
from tracker.effects.values import unit_values
from tracker.engine import moments
from tracker.engine.bookkeeping import conditions
from tracker.engine.errors import Illegal, Malformed, unknown
from tracker.engine.fields import specs, write_value
from tracker.engine.roster.names import giveaways
from tracker.engine.ruleset import rules_of
from tracker.engine.state import Condition, Unit, clone
from tracker.engine.text import fold, read_name, signed
from tracker.engine.verbs import respite, setting

Deed = Callable[[Scene, Unit], None]
GIVING = r"(.+?)(?: with (?:dm )?([-+−]?[0-9]{1,3}))?(?: for (.+) rounds?)?"
_NOT_SET = ("name", "at", "fled", "benched", "aboard", "notes")


def _whom(scene: Scene, unit: Unit) -> str:
    return "" if unit is scene.it else f" {unit.name}"


def _say(scene: Scene, unit: Unit, text: str) -> None:
    """Its side is not told of a unit that it cannot see."""
    scene.say(text, scene.it is None or scene.table.rules.sees(scene.fight, scene.it.side, unit))


def _so_much(scene: Scene, unit: Unit, what: str, total: int, working: str) -> str:
    """`3 damage to Bo (1D rolls 3).`"""
    what = what.split()[0] if unit is scene.it else f"{what} {unit.name}"
    return f"{total} {what}{f' ({working})' * (working != str(total))}."


def damage(text: str, scope: Scope) -> Deed:
    worked = amount(worded("(.+)", text)[1], scope)

    def deed(scene: Scene, unit: Unit) -> None:
        total, working = worked(scene)
        if (total := min(total, MOST_DAMAGE)) > 0:
            _say(scene, unit, _so_much(scene, unit, "damage to", total, working))
            scene.table.score(None if unit is scene.it else scene.it, unit, total)
            rules_of(scene.table).damage(scene.fight, unit, total, scene.table)
            moments.happens(scene.table, "is wounded", unit, damage=total)

    return deed


def heal(text: str, scope: Scope) -> Deed:
    worked, hurt = amount(worded("(.+)", text)[1], scope), unit_values(scope.rules).get("hurt")

    def deed(scene: Scene, unit: Unit) -> None:
        if hurt and hurt.get and not hurt.get(scene.fight, unit):
            if unit is scene.other:  # it was chosen, so somebody is waiting to hear
                _say(scene, unit, f"{unit.name} is unhurt.")
            return
        total, working = worked(scene)
        if total > 0:
            _say(scene, unit, _so_much(scene, unit, "healing for", total, working))
            rules_of(scene.table).heal(scene.fight, unit, min(total, MOST_DAMAGE), scene.table)
            moments.happens(scene.table, "is healed", unit)

    return deed


def condition_name(text: str) -> str:
    return read_name(text.strip("\"'“”"), "condition")


def give(text: str, scope: Scope) -> Deed:
    name, dm, span = worded(GIVING, text).groups()
    name, rounds = condition_name(name), amount(span, scope) if span else None
    if set(name.lower().split()) & {"for", "with", "until"}:
        worded("", name)
    fill = filled(name, scope)

    def deed(scene: Scene, unit: Unit) -> None:
        name = condition_name(fill(scene)[0])
        given = Condition(name=name, dm=int((dm or "0").replace("−", "-")), secret=scene.secret)
        if rounds:
            given.last_round = scene.fight.round + max(1, rounds(scene).total) - 1
        if given not in unit.conditions:
            scene.say(f"give{_whom(scene, unit)} {name}.", False)  # the next line tells the sides
            conditions.give(scene.fight, unit, given, scene.table)

    return deed


def clear(text: str, scope: Scope) -> Deed:
    name = condition_name(worded("(.+)", text)[1])
    if name == text and fold(name) not in map(fold, scope.statuses):
        raise Malformed(f"{unknown('condition', name, scope.statuses)} For another, use quotes.")

    def deed(scene: Scene, unit: Unit) -> None:
        for each in [each for each in unit.conditions if fold(each.name) == fold(name)]:
            conditions.lift(unit, each, scene.table)

    return deed


def _settable(name: str, scope: Scope) -> str:
    rules = scope.rules
    fields = [spec.name for spec in specs(rules.unit_type).values() if spec.name not in _NOT_SET]
    plain = [each for each in fields if each in unit_values(rules) or each in rules.settings]
    settings = [each for each, setting in rules.settings.items() if each not in _NOT_SET]
    known = {fold(each): each for each in (*plain, *settings, *scope.counters, "ammo")}
    field, dot, part = name.partition(".")
    if fold(field) not in known:
        raise unknown("field", field, known.values())
    value = unit_values(rules).get(known[fold(field)])
    if bool(dot) != (value is not None and value.kind is dict):
        raise Malformed(f"{field} has no parts." if dot else f"Name a part of it: {field}.NAME.")
    return known[fold(field)] + dot + part


def _correct(scene: Scene, unit: Unit, key: str, text: str) -> None:
    """What the game will not have, such as a stat above its full, is left undone and said."""
    before, table = clone(unit), scene.table
    logged = len(table.events)
    try:
        change = setting.set_field(scene.fight, unit, key, text, table)
        if unit != before:
            whose = "" if unit is scene.it else f"{unit.name}'s "
            scene.say(f"{whose}{change}.", scene.it is None or scene.it.side == unit.side)
        rules_of(table).corrected(scene.fight, unit, before, table)
    except (Malformed, Illegal) as reason:
        for attribute in unit.__struct_fields__:
            setattr(unit, attribute, getattr(before, attribute))
        del table.events[logged:]
        table.say(f"{scene.trait} cannot change {unit.name}: {reason}", tone="quiet")


def set_(text: str, scope: Scope) -> Deed:
    name, value = worded(r"(.+?) (?:to|=) (.+)", text).groups()
    key = _settable(name, scope)
    spec, known = specs(scope.rules.unit_type).get(fold(key)), unit_values(scope.rules).get(key)
    if (
        known
        and (known.words or known.kind is bool)
        and fold(value) in map(fold, (*known.words, "yes", "no", "none"))
    ):
        if spec and key not in scope.rules.settings:
            spec.read(value)
        return lambda scene, unit: _correct(scene, unit, key, value)
    if known and known.words:
        raise unknown(key, value, known.words)
    kind = known.kind if known and known.kind in (bool, str) else int if spec or not known else None
    if kind is int and key not in scope.rules.settings:
        worked = amount(value, scope)
        return lambda scene, unit: _correct(scene, unit, key, str(worked(scene).total))
    get = expression(value, scope, None if kind is int else kind).get
    return lambda scene, unit: _correct(scene, unit, key, str(write_value(get(scene))))


def change(text: str, scope: Scope) -> Deed:
    name, by = worded(r"(.+?) by (.+)", text).groups()
    key, sign = _settable(name, scope), -1 if re.match("[-−] ?[0-9]*[dD]([0-9 ]|$)", by) else 1
    if (known := unit_values(scope.rules).get(key)) and known.kind is not int:
        raise Malformed(f"{key} is not a number. Use set {key} to.")
    worked = amount(by[1:] if sign < 0 else by, scope)
    return lambda scene, unit: _correct(scene, unit, f"{key}+", signed(sign * worked(scene).total))


def flee(text: str, scope: Scope) -> Deed:
    worded("", text)

    def deed(scene: Scene, unit: Unit) -> None:
        if rules_of(scene.table).standing(scene.fight, unit):
            respite.flee.handler(scene.fight, scene.table, [unit])

    return deed


def end_turn(text: str, scope: Scope) -> Deed:
    worded("", text)

    def deed(scene: Scene, unit: Unit) -> None:
        if scene.fight.active == unit.id:
            _say(scene, unit, f"end{_whom(scene, unit)} turn.")
            rules_of(scene.table).pass_turn(scene.fight, scene.table)

    return deed


def of_the_game(verb: str, own: moments.Deed) -> Callable[[str, Scope], Deed]:
    def read(text: str, scope: Scope) -> Deed:
        worded("", text)

        def deed(scene: Scene, unit: Unit) -> None:
            if rules_of(scene.table).standing(scene.fight, unit):
                _say(scene, unit, f"{verb}{_whom(scene, unit)}.")
                own.do(scene.fight, unit, scene.table)

        return deed

    return read


def filled(text: str, scope: Scope) -> Callable[[Scene], tuple[str, list[Unit]]]:
    """With the value of each `{...}` in its place, and the units that it names."""
    pieces = re.split(r"\{(.*?)\}", worded("(.+)", text)[1])
    getters = [expression(each, scope).get for each in pieces[1::2]]

    def fill(scene: Scene) -> tuple[str, list[Unit]]:
        values, words = [get(scene) for get in getters], list(pieces)
        words[1::2] = [getattr(each, "name", None) or str(write_value(each)) for each in values]
        return "".join(words), [each for each in (scene.it, *values) if isinstance(each, Unit)]

    return fill


def say(text: str, scope: Scope) -> Step:
    fill = filled(text, scope)

    def step(scene: Scene) -> None:
        line, about = fill(scene)
        public = line
        for word, unit in giveaways(scene.fight, line).items() if scene.table.logging else ():
            whole, part = re.escape(unit.name), re.escape(word)
            public = re.sub(rf"{whole}|\b{part}\b", unit.name.replace("\\", r"\\"), public)
        scene.table.say(line, public=public, about=about, tone="info")

    return step


def remind(text: str, scope: Scope) -> Step:
    fill = filled(text, scope)
    return lambda scene: conditions.remind(scene.fight, fill(scene)[0], scene.table)
