"""What the chart asks for putting one weapon away and drawing another."""

from tracker.engine.bookkeeping.kit import in_hand
from tracker.rules.shared.traveller.weapons import Weapon
from tracker.rules.snapshot.state import Trooper

_PUTTING_AWAY = {None: "holster", "small": "sheathe-blade", "large": "sheathe-sword"}
_DRAWING = {None: "draw-gun", "small": "draw-knife", "large": "draw-sword"}


def draw_costs(unit: Trooper, weapon: Weapon, drop: bool) -> list[int]:
    old = None if drop else in_hand(unit.carried)
    actions = [_PUTTING_AWAY[old.size]] if old else []
    actions.append("draw-rifle" if weapon.slung else _DRAWING[weapon.size])
    return [sum(unit.book.actions[name].ap) for name in actions]
