"""The effects that change a game's own fields and pools."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.effects import deeds
from tracker.effects.adjusting import naming, worded
from tracker.effects.expressions import expression
from tracker.effects.scene import Getter, Scene
from tracker.effects.scope import Scope, row_of
from tracker.engine import limits
from tracker.engine.bookkeeping.kit import in_hand
from tracker.engine.errors import Malformed, nearest, quoted, unknown
from tracker.engine.fields import write_value
from tracker.engine.moments import Value
from tracker.engine.state import Unit
from tracker.engine.text import fold
from tracker.rules.written.effects.passing import worked
from tracker.rules.written.outline.game import fight_of, game_of
from tracker.rules.written.outline.kinds import Declared, label
from tracker.rules.written.outline.state import Fighter, stir

Deed = Callable[[Scene, Any], None]


def tell(scene: Scene, unit: Fighter, changes: list[str]) -> None:
    """For the GM and the unit's own side."""
    stir(fight_of(scene), unit)
    if changes and scene.table.logging:
        text = f"  {unit.name}{f' ({scene.trait})' * bool(scene.trait)}: {', '.join(changes)}."
        scene.table.say(text, own=None if scene.secret else text, about=[unit])


def _own_field(name: str, scope: Scope) -> tuple[Declared, bool] | None:
    """And whether it is a weapon's."""
    outline = game_of(scope).outline
    if match := re.fullmatch(r"weapon(?:\.|'s )(.+)", name, re.IGNORECASE):
        if not (found := row_of(outline.weapon_fields, match[1])):
            raise unknown("field of a weapon", match[1], outline.weapon_fields)
        return found, True
    if (found := row_of(outline.fields, name)) and found.kind not in ("table", "list", "digits"):
        return found, False
    if not found and "." not in name and nearest(name, outline.fields, 0.8):
        raise unknown("field", name, outline.fields)
    return None


def _assigning(field: Declared, of_weapon: bool, new: Callable[[Scene, Any], Any]) -> Deed:
    low = -limits.NUMBER if field.low is None else field.low
    high = limits.NUMBER if field.high is None else min(field.high, limits.NUMBER)

    def deed(scene: Scene, unit: Fighter) -> None:
        in_use = scene.weapon if unit is scene.it else None
        if (owner := (in_use or in_hand(unit.carried)) if of_weapon else unit) is None:
            return
        old = getattr(owner, field.attribute)
        value = new(scene, old)
        if field.kind == "number":
            game, fight = game_of(scene.table), fight_of(scene)
            full = None if of_weapon else game.full(field.name, fight, unit)
            most = high if full is None else min(high, max(full, old or 0))
            value = max(min(int(value or 0), most), low)
        if value != old:
            setattr(owner, field.attribute, value)
            changes = _worded(scene, field, old, value) if scene.table.logging else []
            tell(scene, unit, [f"{owner.name}'s {e}" if of_weapon else e for e in changes])

    return deed


def _worded(scene: Scene, field: Declared, old: Any, new: Any) -> list[str]:
    """What lasts no longer than the fight is the game's bookkeeping, unless a trait did it."""
    worth = field.lasts in ("always", "campaign") or scene.trait not in _quiet(scene)
    change = f"{label(field.name)} {write_value(old) or 'none'} → {write_value(new) or 'none'}"
    return [change] * (worth and field.kind != "unit")


def _quiet(scene: Scene) -> list[str]:
    outline = game_of(scene.table).outline
    damage = outline.sections.get("damage")
    modifiers = damage.get("modifiers", ()) if isinstance(damage, dict) else ()
    return ["", *outline.section("traits"), *modifiers]


def set_(text: str, scope: Scope) -> Deed:
    name, written = worded(r"(.+?) (?:to|=) (.+)", text).groups()
    if not (found := _own_field(name, scope)):
        return deeds.set_(text, scope)
    field = found[0]
    if field.kind == "number":
        total = worked(written, scope)
        return _assigning(*found, lambda scene, old: total(scene)[0])
    if field.kind == "word" and (word := row_of({e: e for e in field.words}, written)):
        return _assigning(*found, lambda scene, old: word)
    if fold(written) == "none":
        return _assigning(*found, lambda scene, old: field.default)
    if field.kind == "flag" and written.isalpha() and not scope.knows(written):
        raise Malformed(f"{name} is yes or no, or a condition, and not {quoted(written)}.")
    get, words = expression(written, scope, field.value().kind).get, {e: e for e in field.words}
    stored: dict[str, Callable[[Any, Any], Any]] = {
        "text": lambda value, old: str(value or ""),
        "flag": lambda value, old: bool(value),
        "word": lambda value, old: row_of(words, value) or old,
        "unit": lambda value, old: value.id if isinstance(value, Unit) else "",
    }
    store = stored.get(field.kind) or stored["text"]
    return _assigning(*found, lambda scene, old: store(get(scene), old))


def change(text: str, scope: Scope) -> Deed:
    name, by = worded(r"(.+?) by (.+)", text).groups()
    if not (found := _own_field(name, scope)):
        return deeds.change(text, scope)
    if found[0].kind != "number":
        raise Malformed(f"{name} is not a number. Use set {name} to.")
    total = worked(by, scope)
    return _assigning(*found, lambda scene, old: (old or 0) + total(scene)[0])


def _pool(text: str, scope: Scope) -> Getter:
    """Its name, or an expression that gives one."""
    pools = game_of(scope).outline.pools
    if pool := row_of(pools, text):
        return lambda scene: pool
    if text.isidentifier() and not row_of(scope.names, text):
        raise unknown("pool", text, pools)
    found = expression(text, scope, str)
    for word in found.words:
        if not row_of(pools, word) and nearest(word.replace(" ", "_"), pools, 0.75):
            raise unknown("pool", word, pools)
    return lambda scene: row_of(pools, found.get(scene))


def _pouring(sign: int, word: str, text: str, scope: Scope) -> Deed:
    amount, names = worded(rf"(.+?) {word} (.+)", text).groups()
    total, game = worked(amount, scope), game_of(scope)
    pools = [_pool(each, scope) for each in re.split("(?i) then ", names)]
    naming("left", Value(int, ""), scope)

    def deed(scene: Scene, unit: Fighter) -> None:
        left, working = total(scene)
        left, changes = max(0, left), [working] * bool(working)
        for which in pools:
            if not (left and (pool := which(scene))):
                continue
            room = had = game.left(pool.name, unit)
            if sign > 0:
                full = game.full(pool.name, fight_of(scene), unit)
                room = (limits.NUMBER if full is None else full) - had
            if (moved := min(left, room)) > 0:
                setattr(unit, pool.own.attribute, had + sign * moved)
                changes.append(f"{label(pool.name)} {had} → {had + sign * moved}")
                left -= moved
        scene.names["left"] = left
        tell(scene, unit, changes)

    return deed


take, restore = partial(_pouring, -1, "from"), partial(_pouring, 1, "to")
