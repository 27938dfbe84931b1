"""The modes of attack: which go with a weapon, and what each costs."""

from functools import lru_cache
from typing import Annotated

from tracker.engine.commands import Arg
from tracker.engine.questions import Choice, Dial
from tracker.engine.table import Table
from tracker.rules.shared.traveller.weapons import Size, Weapon
from tracker.rules.snapshot.numbers import BOOK
from tracker.rules.snapshot.state import Trooper


def suited(weapon: Weapon) -> tuple[str, ...]:
    """The modes that go with a weapon, the usual ones first."""
    if weapon.fists:
        return ("hand",)
    return ("swing", "lunge") if weapon.size else ("aimed", "snap", "aimed-burst", "snap-burst")


def mode_cost(actor: Trooper, mode: str, weapon: Weapon) -> int:
    return actor.book.attacks[mode].cost(weapon.size)


def mode_rounds(actor: Trooper, mode: str, weapon: Weapon) -> int:
    """The ammunition that it spends."""
    style = actor.book.attacks[mode]
    return 0 if style.blade or mode == "hand" else weapon.burst if style.shots > 1 else 1


def affordable(actor: Trooper, mode: str, weapon: Weapon, ap: int) -> bool:
    if mode_cost(actor, mode, weapon) > ap:
        return False
    counted = weapon.magazine or weapon.spends
    return not counted or actor.can_use(weapon, mode_rounds(actor, mode, weapon))


def usual_mode(actor: Trooper, weapon: Weapon, ap: int) -> str:
    """The unit's last mode if it can be repeated, else the best that it can pay for."""
    modes = suited(weapon)
    liked = sorted(modes, key=lambda mode: mode != actor.mode)
    cheapest = min(modes, key=lambda mode: mode_cost(actor, mode, weapon))
    return next((mode for mode in liked if affordable(actor, mode, weapon, ap)), cheapest)


def kinds(weapon: Weapon) -> tuple[str, ...]:
    return (*suited(weapon), "hurl") if weapon.size else suited(weapon)


def mode_dials(actor: Trooper, weapon: Weapon, mode: str, ap: int) -> list[Dial]:
    """Among the modes that the unit can pay for. A burst has `b`, as in other games."""
    styles = actor.book.attacks
    modes = [each for each in kinds(weapon) if each == mode or affordable(actor, each, weapon, ap)]
    burst = styles[mode].shots > 1
    alike = [each for each in modes if (styles[each].shots > 1) == burst]
    following = alike[(alike.index(mode) + 1) % len(alike)] if mode in alike else suited(weapon)[0]
    turning = f" +{actor.ap - ap} to turn" * (ap < actor.ap)
    dials = [Dial("a", f"{mode} {mode_cost(actor, mode, weapon)} AP{turning}", {"mode": following})]
    if (burst or weapon.automatic) and (others := [e for e in modes if e not in alike]):
        other = min(others, key=lambda each: styles[each].snap != styles[mode].snap)
        dials.append(Dial("b", "one shot" if burst else "burst", {"mode": other}))
    return dials


def _modes(table: Table, actor: Trooper | None) -> list[Choice]:
    return _priced(table.fight.amendments, actor.wielded.size if actor else None)


@lru_cache(maxsize=32)
def _priced(amendments: str, size: Size | None) -> list[Choice]:
    attacks = BOOK.amended(amendments).attacks
    return [Choice(name, detail=f"{each.cost(size)} AP") for name, each in attacks.items()]


Mode = Annotated[str, Arg(choices=_modes)]
