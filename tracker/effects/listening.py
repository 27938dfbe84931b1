"""Whose traits answer a moment."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.effects.reading import EVERYONE, GROUND, SIDE, THE_FIGHT, InForce, Rule
from tracker.effects.values import unit_values
from tracker.engine.bookkeeping.kit import in_hand
from tracker.engine.ruleset import Rules
from tracker.engine.state import AnyFight, BaseWeapon, Unit
from tracker.engine.text import fold


class Listener(NamedTuple):
    rule: Rule
    it: Unit | None
    level: int = 1
    secret: bool = False  # it has the trait by a secret condition


class Audience:
    def __init__(self, rules: Rules, fight: AnyFight, traits: InForce) -> None:
        self._rules, self._fight, self._own, self._others = rules, fight, traits.own, traits.others
        listening = (*traits.own.values(), *traits.others.values())
        grounded = any(key.startswith(GROUND) for each in listening for key in each)
        self._ground = unit_values(rules)["ground"].get if grounded else None
        self._levels: dict[object, dict[str, int]] = {}  # nothing in play changes a unit's traits

    def heeds(self, moment: str) -> bool:
        return moment in self._own or moment in self._others

    def of(self, moment: str, unit: Unit, weapon: Any = None) -> list[Listener]:
        """The unit's own, with the weapon that it is using, and then those of the others."""
        found = self._borne(self._own[moment], unit, weapon) if moment in self._own else []
        if by_bearer := self._others.get(moment):
            found += (Listener(rule, None) for rule in by_bearer.get(THE_FIGHT, ()))
            found += self._onlookers(by_bearer, unit)
        return found

    def of_all(self, moment: str) -> list[Listener]:
        if not (by_bearer := self._own.get(moment)):
            return []
        found = [Listener(rule, None) for rule in by_bearer.get(THE_FIGHT, ())]
        for unit in self._fight.units.values():
            found += self._borne(by_bearer, unit, None)
        return found

    def _onlookers(self, by_bearer: dict[str, list[Rule]], subject: Unit) -> Iterator[Listener]:
        for unit in self._fight.units.values():
            kin = "it" if unit is subject else "ally" if unit.side == subject.side else "enemy"
            for each in self._borne(by_bearer, unit, None):
                up = each.rule.while_down or self._rules.standing(self._fight, unit)
                if up and each.rule.whose in (kin, "anyone"):
                    yield each

    def _borne(self, by_bearer: dict[str, list[Rule]], unit: Unit, weapon: Any) -> list[Listener]:
        """A trait that it has twice, by its weapon and by a condition, counts once."""
        weapon = weapon or in_hand(unit.carried)
        key = unit.id, unit.side, weapon and weapon.name
        levels = self._levels.get(key) or self._levels.setdefault(key, _lasting(unit, weapon))
        secrets = []
        if unit.conditions or self._ground:
            levels = dict(levels)
            for condition in unit.conditions:
                if (name := fold(condition.name)) not in levels:
                    levels[name] = 1
                    secrets += [name] * condition.secret
            if self._ground:
                levels[f"{GROUND}{self._ground(self._fight, unit)}"] = 1
        if levels.keys().isdisjoint(by_bearer):
            return []
        return [
            Listener(rule, unit, level, name in secrets)
            for name, level in levels.items()
            for rule in by_bearer.get(name, ())
        ]


def _lasting(unit: Unit, weapon: BaseWeapon | None) -> dict[str, int]:
    levels = {EVERYONE: 1, SIDE + fold(unit.side): 1}
    levels |= {fold(name): level for name, level in unit.traits.items()}
    if weapon:
        levels.setdefault(fold(weapon.name), 1)
        levels |= {fold(name): level for name, level in weapon.traits.items()}
    return levels
