"""Keeping a unit's pools and fields as its game declares them: filled, bounded and reset."""

from collections.abc import Iterator, Mapping
from copy import copy
from functools import lru_cache
from typing import Any

from tracker.engine.errors import Malformed
from tracker.rules.written.outline.game import Game
from tracker.rules.written.outline.kinds import Declared
from tracker.rules.written.outline.sections import Pool
from tracker.rules.written.outline.state import Combat, Fighter


def fill_new(game: Game, fight: Combat, unit: Fighter, given: Mapping[str, Any]) -> None:
    """Of a pool and its size, either gives the other."""
    for pool in game.outline.pools.values():
        if pool.size and pool.own.attribute not in given:
            setattr(unit, pool.own.attribute, getattr(unit, pool.size.attribute))
        elif pool.size and (left := game.left(pool.name, unit)):
            full = given.get(pool.size.attribute, 0)
            setattr(unit, pool.size.attribute, max(left, full))
    _fill_unset(game, fight, unit)
    for name in game.outline.pools:
        _refuse_overfull(game, fight, unit, name)


def _fill_unset(game: Game, fight: Combat, unit: Fighter) -> None:
    """Those that refill come last, since their size may depend on wounds."""
    for pool in sorted(game.outline.pools.values(), key=lambda each: each.own.lasts == "fight"):
        if getattr(unit, pool.own.attribute) is None:
            setattr(unit, pool.own.attribute, game.full(pool.name, fight, unit))


def _refuse_overfull(game: Game, fight: Combat, unit: Fighter, name: str) -> None:
    full, left = game.full(name, fight, unit), game.left(name, unit)
    if full is not None and left > full and game.outline.pools[name].own.lasts != "fight":
        raise Malformed(f"{unit.name}'s {name} is at most {full}, not {left}.")


def reconcile(game: Game, fight: Combat, unit: Fighter, before: Fighter) -> None:
    """After the GM's `set`. A pool that was full stays full when its size changes."""
    _fill_unset(game, fight, unit)
    for name, pool in game.outline.pools.items():
        left, was = game.left(name, unit), game.left(name, before)
        if (full := game.full(name, fight, unit)) is None:
            continue
        if left == was:
            whole = was == game.full(name, fight, before) and pool.own.lasts != "fight"
            setattr(unit, pool.own.attribute, full if whole else left)
        elif pool.size:
            setattr(unit, pool.size.attribute, max(left, full))
        else:
            _refuse_overfull(game, fight, unit, name)


def overfull(game: Game, fight: Combat, unit: Fighter) -> Iterator[tuple[Pool, int]]:
    """The lasting pools that hold more than their size, each with that."""
    for pool in game.outline.lasting_pools:
        full = game.full(pool.name, fight, unit)
        if full is not None and game.left(pool.name, unit) > full:
            yield pool, full


def bound(game: Game, fight: Combat, unit: Fighter) -> None:
    """A lasting pool shrinks with its size."""
    for pool, full in overfull(game, fight, unit):
        setattr(unit, pool.own.attribute, full)


def renew(game: Game, fight: Combat, unit: Fighter, moment: str) -> None:
    """Reset what lasts until this moment, and refill what refills at it."""
    reset(game, unit, moment)
    for name, pool in game.outline.pools.items():
        if pool.refill == moment:
            setattr(unit, pool.own.attribute, game.full(name, fight, unit) or 0)


def reset(game: Game, unit: Fighter, lasts: str) -> None:
    own, of_weapons = _lasting(game, lasts)
    for field in own:
        setattr(unit, field.attribute, copy(field.default))
    for field in of_weapons:
        for weapon in unit.carried:
            setattr(weapon, field.attribute, copy(field.default))


@lru_cache(maxsize=64)
def _lasting(game: Game, lasts: str) -> tuple[list[Declared], list[Declared]]:
    """The fields of a unit, and of a weapon. A pool's size is never reset."""
    outline = game.outline
    sizes = [pool.size.name for pool in outline.pools.values() if pool.size]
    own = [e for e in outline.fields.values() if e.lasts == lasts and e.name not in sizes]
    return own, [each for each in outline.weapon_fields.values() if each.lasts == lasts]


def make_whole(game: Game, unit: Fighter) -> None:
    for pool in game.outline.pools.values():
        if pool.size:
            setattr(unit, pool.own.attribute, getattr(unit, pool.size.attribute))


def make_portable(game: Game, fight: Combat, unit: Fighter, fields: dict[str, Any]) -> None:
    """Without what goes without saying, and what holds only in this fight."""
    for name, pool in game.outline.pools.items():
        full, left = game.full(name, fight, unit), game.left(name, unit)
        if pool.size:
            fields[name] = str(left)
            fields |= {pool.size.name: str(full)}
            if left == full and left:
                del fields[pool.size.name]
        elif left == full:
            fields.pop(name, None)
    fleeting = [
        n for n, e in game.outline.weapon_fields.items() if e.lasts not in ("always", "campaign")
    ]
    for weapon in fields.get("weapons", ()):
        for name in fleeting:
            weapon.pop(name, None)
