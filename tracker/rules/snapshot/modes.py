"""The modes of attack: which go with a weapon, and what each costs."""

from typing import Annotated

from tracker.engine.commands import Arg
from tracker.engine.questions import Choice, Dial
from tracker.engine.table import Table
from tracker.rules.shared.traveller.weapons import UNARMED, Weapon
from tracker.rules.snapshot.charts import costs
from tracker.rules.snapshot.state import Trooper


def suited(weapon: Weapon) -> tuple[str, ...]:
    """The modes that go with a weapon, the usual ones first."""
    if weapon is UNARMED:
        return ("hand",)
    return ("swing", "lunge") if weapon.size else ("aimed", "snap", "aimed-burst", "snap-burst")


def mode_cost(mode: str, weapon: Weapon) -> int:
    return costs().attacks[mode].cost(weapon.size)


def mode_rounds(mode: str, weapon: Weapon) -> int:
    """The ammunition that it spends."""
    style = costs().attacks[mode]
    return 0 if style.blade or mode == "hand" else weapon.burst if style.shots > 1 else 1


def affordable(mode: str, weapon: Weapon, ap: int) -> bool:
    return mode_cost(mode, weapon) <= ap and weapon.covers(mode_rounds(mode, weapon))


def usual_mode(actor: Trooper, weapon: Weapon) -> str:
    """The unit's last mode if it can be repeated, else the best that it can pay for."""
    modes = suited(weapon)
    liked = sorted(modes, key=lambda mode: mode != actor.mode)
    cheapest = min(modes, key=lambda mode: mode_cost(mode, weapon))
    return next((mode for mode in liked if affordable(mode, weapon, actor.ap)), cheapest)


def kinds(weapon: Weapon) -> tuple[str, ...]:
    return (*suited(weapon), "hurl") if weapon.size else suited(weapon)


def mode_dial(actor: Trooper, weapon: Weapon, mode: str) -> Dial:
    """Steps through the weapon's modes that the unit can pay for."""
    modes = [each for each in kinds(weapon) if each == mode or affordable(each, weapon, actor.ap)]
    following = modes[(modes.index(mode) + 1) % len(modes)] if mode in modes else suited(weapon)[0]
    return Dial("a", f"{mode} {mode_cost(mode, weapon)} AP", {"mode": following})


def _modes(table: Table, actor: Trooper | None) -> list[Choice]:
    size = actor.wielded.size if actor else None
    return [Choice(name, detail=f"{each.cost(size)} AP") for name, each in costs().attacks.items()]


Mode = Annotated[str, Arg(choices=_modes)]
