"""All that a trait can ask of a unit or a weapon."""

from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, cast, get_args, get_origin

from msgspec import Struct

from tracker.engine.fields import optional, specs
from tracker.engine.moments import Value
from tracker.engine.ruleset import Rules
from tracker.engine.state import AnyFight, BaseWeapon, Unit
from tracker.engine.text import fold

_NOT_VALUES = ("notes", "tactic", "open", "traits", "benched", "aboard", "leader")


def _fields(struct: type[Struct]) -> dict[str, Value]:
    """A table of numbers, such as `skills`, is of kind dict."""
    found = {}
    for spec in (each for each in specs(struct).values() if each.name not in _NOT_VALUES):
        kind = optional(spec.kind)[0]
        if get_origin(kind) is Literal:
            kind = str
        elif get_origin(kind) is dict and get_args(kind)[1] is int:
            kind = dict
        if kind in (int, float, bool, str, dict):
            words = spec.choices if kind is str else ()
            found[spec.name] = Value(kind, spec.field.help, None, words).kept_in(spec.attribute)
    return found


@lru_cache(maxsize=64)
def unit_values(rules: Rules) -> Mapping[str, Value]:
    def is_up(fight: AnyFight, unit: Unit) -> bool:
        return not unit.away and rules.standing(fight, unit)

    def side(fight: AnyFight, unit: Unit) -> list[Unit]:
        return [
            u for u in fight.everyone.values() if u.side == unit.side and u.away in ("", "fled")
        ]

    common = {
        "standing": Value(bool, "it is still in the fight", is_up),
        "down": Value(bool, "it has fallen, fled or been taken", lambda f, u: not is_up(f, u)),
        "dead": Value(bool, "it is dead", lambda f, u: rules.fate(f, u) == "dead"),
        "active": Value(bool, "it is its turn", lambda f, u: f.active == u.id),
        "side_size": Value(int, "the units of its side", lambda f, u: len(side(f, u))),
        "side_down": Value(
            int,
            "those of them that are down",
            lambda f, u: sum(not is_up(f, e) for e in side(f, u)),
        ),
        "enemies_left": Value(
            int, "its enemies that stand", lambda f, u: sum(is_up(f, e) for e in f.enemies(u))
        ),
    }
    # Chained, since a written game's values grow as they are read.
    return ChainMap(
        cast(dict[str, Value], rules.vocabulary.values), _fields(rules.unit_type) | common
    )


@lru_cache(maxsize=64)
def weapon_values(rules: Rules) -> dict[str, Value]:
    spec = specs(rules.unit_type).get("weapons")
    found = _fields(get_args(spec.kind)[0] if spec else BaseWeapon)
    found |= rules.vocabulary.weapon_values
    return found | {"ammo": Value(int, "rounds left").kept_in("rounds")}


def having(name: str) -> Value:
    """Whether it has that trait. A condition, or a weapon, has the trait of its own name."""

    def has(fight: AnyFight, owner: Unit | BaseWeapon) -> bool:
        for trait, level in owner.traits.items() if owner.traits else ():
            if fold(trait) == name:
                return level > 0
        if not isinstance(owner, Unit):
            return fold(owner.name) == name
        return bool(owner.conditions) and any(fold(e.name) == name for e in owner.conditions)

    return Value(bool, "", has, rests_on=frozenset(["traits", "conditions"]))


def counter_of(unit: Unit, name: str) -> int:
    return next((each.left for each in unit.counters if fold(each.name) == name), 0)
