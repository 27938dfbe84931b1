"""The simple tactics. They judge enemies by their looks, never by their numbers."""

from tracker.engine.bookkeeping import kit
from tracker.engine.order import Order, make_order
from tracker.rules.shared.mapped.hunting import hunt
from tracker.rules.shared.search import worth_searching
from tracker.rules.uwom import leading, movement, pools, specials, wounds
from tracker.rules.uwom.state import Figure, Melee

_WORST_FIRST = ("badly-wounded", "wounded", "")


def aggressive(fight: Melee, figure: Figure) -> Order:
    """Go for whoever looks worst, with all its Focus."""
    foes = seen_foes(fight, figure)
    if first := before_attacking(fight, figure, foes):
        return first
    return make_order("attack", figure, target=min(foes, key=health), focus=figure.focus)


def cautious(fight: Melee, figure: Figure) -> Order:
    """Take the surest blow, keep Focus for a finishing one, and cover the worst hurt friend."""
    foes = seen_foes(fight, figure)
    if first := before_attacking(fight, figure, foes):
        return first
    target = min(foes, key=_difficulty)
    if fight.by_pools and not (target.auto_strike or pools.strikes_home(figure.pool, fight.book)):
        return make_order("next", figure)  # reds alone would only risk the weapon
    friends = (each for each in (figure, *fight.allies(figure)) if not each.defeated)
    ward = min(friends, key=lambda each: each.hp / each.full_hp)
    focus = figure.focus if wounds.look(target) == "badly-wounded" else 0
    return make_order("attack", figure, target=target, focus=focus, to=ward)


def seen_foes(fight: Melee, figure: Figure) -> list[Figure]:
    seen = fight.in_its_sights(figure)
    return [each for each in seen if movement.in_reach(fight, figure, each)] if fight.map else seen


def before_attacking(fight: Melee, figure: Figure, foes: list[Figure]) -> Order | None:
    if figure.weapon_lost:
        return make_order("recover", figure)
    if not foes and fight.map and not worth_searching(fight, figure):
        return hunt(movement.walk_for(fight, figure), (), figure.reach) or make_order(
            "next", figure
        )
    if not foes:
        return make_order("recon", figure)
    if figure.weapons and (rearming := kit.rearm(figure)):
        return rearming
    if not figure.can_strike:
        return make_order("next", figure)
    if fight.by_pools and not wounds.hit_dice(fight, figure):  # it can lead no attack home
        for follower in leading.followers(fight, figure):
            if not follower.defeated and wounds.hit_dice(fight, follower):
                return make_order("dismiss", units=follower)
    return make_order("surprise", figure) if specials.may_surprise(fight, figure) else None


def health(foe: Figure) -> int:
    return _WORST_FIRST.index(wounds.look(foe))


def _difficulty(foe: Figure) -> tuple[bool, bool, bool, int]:
    return foe.auto_dodge, not foe.auto_strike, foe.guarded > 0, health(foe)
