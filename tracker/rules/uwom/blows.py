"""Resolving an attack, by a roll to hit or by comparing pools."""

from functools import partial

from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.uwom import damage, pools, prompts, specials, weapons, wounds
from tracker.rules.uwom.declaration import Attack, outcome_of
from tracker.rules.uwom.tables import Special, wording

ROLL = Ask("roll", "the d20, or the d100 in percentile mode")


def by_roll(attack: Attack, table: Table) -> tuple[bool, int]:
    """Returns whether it hit, and the damage."""
    fight, actor, target, roll = attack.fight, attack.actor, attack.target, attack.to_hit()
    face = table.die(ROLL, partial(prompts.to_hit, attack, roll), sides=roll.sides)
    specials.spend_focus(actor, attack.focus)
    hit, why = specials.meet_fate(target, roll.hits(face))
    table.narrate(lambda: _report(attack, roll.after(face), hit, why, table))
    special = roll.special(face, hit)
    if special and special.colour == "blue":
        blow = "doubles the damage" if attack.critical else "hits a second time"
        table.announce(f"  {special}: {actor.name} {blow}.", actor, target, tone="blue")
    dealt = damage.inflict(fight, actor, target, attack.throws(special), table) if hit else 0
    actor.off_balance = False
    if special:
        _special_result(attack, special, 1, table)
    return hit, dealt


def by_pools(attack: Attack, table: Table) -> tuple[bool, int]:
    """Returns whether it hit, and the damage."""
    fight, actor, target = attack.fight, attack.actor, attack.target
    own, theirs = actor.pool, target.pool
    actor.pool, target.pool = pools.uncancelled(own, theirs), pools.uncancelled(theirs, own)
    hit, why = specials.meet_fate(target, pools.strikes_home(actor.pool))
    table.narrate(lambda: _report(attack, _compared(own, theirs, actor.pool), hit, why, table))
    dealt = 0
    if hit and wounds.spent(fight, target):
        wounds.defeat(fight, target, table)
    elif hit:
        # Damage is the only roll of this attack, so the modifiers go to it.
        blow, dials = attack.throws(None), partial(prompts.dials, attack)
        dealt = damage.inflict(fight, actor, target, blow, table, attack.modifiers, dials)
        specials.spend_focus(actor, attack.focus)
    actor.off_balance = False
    for special, count in pools.grouped(actor.pool):
        if hit or special.colour == "red":
            _special_result(attack, special, count, table)
    return hit, dealt


def _compared(own: list[int], theirs: list[int], left: list[int]) -> str:
    return (
        f"{pools.in_figures(own)} against {pools.in_figures(theirs)} leaves {pools.in_words(left)}"
    )


def _special_result(attack: Attack, special: Special, count: int, table: Table) -> None:
    if special.colour == "red":
        weapons.check(attack.fight, attack.actor, count, table)
    else:
        specials.grant(attack.fight, special, count, attack.friend, attack.target, table)


def _report(attack: Attack, working: str, hit: bool, why: str, table: Table) -> None:
    opening = f"{attack.actor.name} {wording(attack.fight).attacks} {attack.target.name}"
    outcome = outcome_of(hit) + (f" ({why})" if why else "")
    table.say(
        f"{opening}: {working}: {outcome}.",
        public=f"{opening}: {outcome}.",
        about=[attack.actor, attack.target],
    )
