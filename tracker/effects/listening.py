"""Whose traits answer a moment."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from tracker.effects.reading import EVERYONE, GROUND, SIDE, THE_FIGHT, InForce, Rule
from tracker.effects.values import unit_values
from tracker.engine.bookkeeping.kit import in_hand
from tracker.engine.ruleset import Rules
from tracker.engine.state import AnyFight, BaseWeapon, Unit
from tracker.engine.text import fold


class Listener(Struct):
    rule: Rule
    it: Unit | None
    level: int = 1
    secret: bool = False  # it has the trait by a secret condition


class _Ears(Struct):
    """One unit's listeners, by moment."""

    own: dict[str, list[Listener]] = {}
    others: dict[str, list[Listener]] = {}  # for when the moment is another's, or anyone's

    def add(self, listener: Listener) -> None:
        by_moment = self.own if listener.rule.whose == "it" else self.others
        by_moment.setdefault(listener.rule.moment, []).append(listener)


class Audience:
    def __init__(self, rules: Rules, fight: AnyFight, traits: InForce) -> None:
        self._rules, self._fight, self._by_bearer = rules, fight, traits.by_bearer
        self.heeded, self._watched = traits.heeded, traits.watched
        self._ground = unit_values(rules)["ground"].get if traits.grounded else None
        self._known: dict[object, _Ears] = {}  # nothing in play changes a unit's traits
        self._of_the_fight = _Ears()
        for rule in traits.by_bearer.get(THE_FIGHT, ()):
            self._of_the_fight.add(Listener(rule, None))

    def of(self, moment: str, unit: Unit, weapon: Any = None) -> Sequence[Listener]:
        """The unit's own, with the weapon that it is using, and then those of the others."""
        if moment not in self.heeded:
            return ()
        found = self._ears(unit, weapon).own.get(moment, ())
        if moment not in self._watched:
            return found
        return [*found, *self._of_the_fight.others.get(moment, ()), *self._onlookers(moment, unit)]

    def of_all(self, moment: str) -> list[Listener]:
        found = [*self._of_the_fight.own.get(moment, ())]
        for unit in self._fight.units.values() if moment in self.heeded else ():
            found += self._ears(unit).own.get(moment, ())
        return found

    def _onlookers(self, moment: str, subject: Unit) -> Iterator[Listener]:
        for unit in self._fight.units.values():
            kin = "it" if unit is subject else "ally" if unit.side == subject.side else "enemy"
            for each in self._ears(unit).others.get(moment, ()):
                up = each.rule.while_down or self._rules.standing(self._fight, unit)
                if up and each.rule.whose in (kin, "anyone"):
                    yield each

    def _ears(self, unit: Unit, weapon: Any = None) -> _Ears:
        weapon = weapon or in_hand(unit.carried)
        passing = self._passing(unit) if unit.conditions or self._ground else ()
        # By `id` too, since odds are worked out on copies.
        key = id(unit), unit.id, unit.side, weapon and weapon.name, passing
        if (found := self._known.get(key)) is None:
            found = self._known[key] = self._gathered(unit, weapon, passing)
        return found

    def _passing(self, unit: Unit) -> tuple[tuple[str, bool], ...]:
        """Its conditions and its ground, each with whether it is secret."""
        found = [(fold(each.name), each.secret) for each in unit.conditions]
        if self._ground:
            found.append((f"{GROUND}{self._ground(self._fight, unit)}", False))
        return tuple(found)

    def _gathered(self, unit: Unit, weapon: Any, passing: Sequence[tuple[str, bool]]) -> _Ears:
        """A trait that it has twice, by its weapon and by a condition, counts once."""
        borne = {name: (level, False) for name, level in _lasting(unit, weapon).items()}
        for name, secret in passing:
            borne.setdefault(name, (1, secret))
        ears = _Ears()
        for name, (level, secret) in borne.items():
            for rule in self._by_bearer.get(name, ()):
                ears.add(Listener(rule, unit, level, secret))
        return ears


def _lasting(unit: Unit, weapon: BaseWeapon | None) -> dict[str, int]:
    levels = {EVERYONE: 1, SIDE + fold(unit.side): 1}
    levels |= {fold(name): level for name, level in unit.traits.items()}
    if weapon:
        levels.setdefault(fold(weapon.name), 1)
        levels |= {fold(name): level for name, level in weapon.traits.items()}
    return levels
