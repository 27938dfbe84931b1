"""The effects that change only the roll or the damage that is under way, and so are in the odds."""

import operator
import re
from collections.abc import Callable
from typing import Literal

from tracker.effects.amounts import amount
from tracker.effects.expressions import expression
from tracker.effects.scene import Changes, Getter, Scene, Step
from tracker.effects.scope import Scope
from tracker.engine.errors import Malformed
from tracker.engine.moments import Value
from tracker.engine.text import fold, signed

MOST_DAMAGE = 10_000
Reader = Callable[[str, Scope], Step]


class Misworded(Exception):
    """A sentence does not have its verb's shape."""


def worded(pattern: str, text: str) -> re.Match[str]:
    if not (match := re.fullmatch(pattern, text, re.IGNORECASE)):
        raise Misworded
    return match


def _changes(scene: Scene) -> Changes:
    assert scene.changes
    return scene.changes


def _set_damage(scene: Scene, total: int, how: str) -> None:
    changes, total = _changes(scene), max(0, min(total, MOST_DAMAGE))
    if total != changes.amount:
        changes.amount = scene.names["damage"] = total
        changes.working += f"{how} {scene.label}"


def _adding(sign: int) -> Reader:
    def read(text: str, scope: Scope) -> Step:
        worked, to_roll = amount(worded("(.+)", text)[1], scope), scope.changing == "roll"

        def add(scene: Scene) -> None:
            total = sign * worked(scene).total
            if to_roll:
                _changes(scene).terms.append((total, scene.label))
            else:
                _set_damage(scene, _changes(scene).amount + total, f" {signed(total)}")

        return add

    return read


def _bending(bend: Callable[[int, int], int], sign: str) -> Reader:
    def read(text: str, scope: Scope) -> Step:
        worked = amount(worded("(?:by )?(.+)", text)[1], scope)

        def step(scene: Scene) -> None:
            total = worked(scene).total
            _set_damage(scene, bend(_changes(scene).amount, total), f"{sign}{total}")

        return step

    return read


def _deciding(outcome: bool | Literal["again"], wording: str) -> Reader:
    def read(text: str, scope: Scope) -> Step:
        worded("", text)

        def step(scene: Scene) -> None:
            changes = _changes(scene)
            if changes.outcome is None:
                changes.outcome = outcome
                scene.say(f"the roll of {scene.names.get('natural') or 'its dice'} {wording}.")

        return step

    return read


add, subtract = _adding(1), _adding(-1)
multiply = _bending(operator.mul, " ×")
divide = _bending(lambda total, by: total // by if by else total, " ÷")
at_least, at_most = _bending(max, ", at least "), _bending(min, ", at most ")
reroll = _deciding("again", "is made again")
succeed, fail = (
    _deciding(True, "would fail, but succeeds"),
    _deciding(False, "would succeed, but fails"),
)


def no_damage(text: str, scope: Scope) -> Step:
    worded("", text)

    def step(scene: Scene) -> None:
        _changes(scene).harmless = scene.label

    return step


def naming(name: str, value: Value, scope: Scope) -> str:
    if fold(name) in ("it", "them", "target", "attacker", "damage", "weapon", "round", "level"):
        raise Malformed(f"{name} has a meaning already. Choose another name.")
    scope.names[name] = value
    return fold(name)


def roll(text: str, scope: Scope) -> Step:
    match = worded(r"(.+?)(?: as ([a-z]\w*))?", text)
    worked, key = amount(match[1], scope), naming(match[2] or "rolled", Value(int, ""), scope)

    def step(scene: Scene) -> None:
        scene.names[key], working = worked(scene)
        scene.say(f"{working}.")

    return step


def named(name: str, text: str, scope: Scope) -> tuple[str, Getter]:
    """An expression, which the scope then knows by this name."""
    found = expression(text, scope)
    return naming(name, Value(found.kind, "", None, found.words, found.holds), scope), found.get


def let(text: str, scope: Scope) -> Step:
    match = worded(r"([a-z]\w*) ?(?:=|be ) ?(.+)", text)
    key, get = named(match[1], match[2], scope)

    def step(scene: Scene) -> None:
        scene.names[key] = get(scene)

    return step
