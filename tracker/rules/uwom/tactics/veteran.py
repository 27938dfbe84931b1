"""The veteran. It judges enemies by their looks, never by their numbers."""

from tracker.engine.dice import read_dice
from tracker.engine.order import Order, make_order
from tracker.rules.shared import veterans
from tracker.rules.shared.mapped.blasts import best_square
from tracker.rules.shared.mapped.state import steps
from tracker.rules.uwom import pools
from tracker.rules.uwom.state import Figure, Melee, Weapon
from tracker.rules.uwom.tactics.simple import before_attacking, health, seen_foes

_A_BONUS = 0.1  # of the damage, is what +1 to hit is worth at even odds


def veteran(fight: Melee, figure: Figure) -> Order:
    """Takes its best weapon and the surest blow, covers a friend, and flees when beaten."""
    seen = fight.in_its_sights(figure)
    friends = veterans.friends(fight, figure, lambda each: not each.defeated)
    if veterans.beaten(len(seen), friends.__len__, badly_hurt=4 * figure.hp <= figure.full_hp):
        return make_order("flee", units=figure)
    if not seen and (reloading := veterans.topping_up(figure)):
        return reloading
    if not figure.weapon_lost and (order := _best_weapon(fight, figure, seen)):
        return order
    near = seen_foes(fight, figure)
    if first := before_attacking(fight, figure, near):
        return first
    target = min(
        near, key=lambda foe: (foe.auto_dodge, not foe.auto_strike, health(foe), foe.guarded > 0)
    )
    if fight.by_pools and not (target.auto_strike or pools.strikes_home(figure.pool, fight.book)):
        return make_order("next", figure)  # reds alone would only risk the weapon
    ward = min(friends, key=lambda each: (each.hp / each.full_hp, each is not figure))
    sure = target.auto_strike and not fight.by_pools
    return make_order("attack", figure, target=target, focus=0 if sure else figure.focus, to=ward)


def _best_weapon(fight: Melee, figure: Figure, seen: list[Figure]) -> Order | None:
    """A draw or a blast, if either is called for. Drawing is free, and reloading is not."""

    def marks(weapon: Weapon) -> tuple[int, Figure | None]:
        near = [e for e in seen if not fight.map or steps(figure.at, e.at) <= weapon.reach]
        if fight.map and weapon.blast is not None:
            return best_square(fight, figure, near, weapon.blast)
        return bool(near), None

    def worth(weapon: Weapon) -> float:
        dice = read_dice(weapon.damage)
        damage = dice.number * (dice.sides + 1) / 2 + dice.plus
        return marks(weapon)[0] * damage * (1 + _A_BONUS * weapon.bonus)

    weapon = max(veterans.at_hand(figure, figure.weapons), key=worth, default=None)
    if weapon is None or worth(weapon) <= 0:
        return None
    centre = marks(weapon)[1]
    blast = make_order("attack", figure, at=centre.at, focus=figure.focus) if centre else None
    return veterans.drawing(figure, weapon) or blast
