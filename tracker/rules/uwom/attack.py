"""The attack: who may attack whom, by a roll to hit or by comparing pools."""

from functools import partial
from typing import Annotated, cast

from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask, Choice, unit_choice
from tracker.engine.table import Table
from tracker.rules.shared.sequence import end_turn
from tracker.rules.uwom import damage, pools, prompts, specials, weapons, wounds
from tracker.rules.uwom.declaration import Attack, outcome_of
from tracker.rules.uwom.leading import followers
from tracker.rules.uwom.state import Figure, Melee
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


def _foes(table: Table, actor: Figure) -> list[Figure]:
    """The likeliest first: the most hurt, and hidden figures last."""
    standing = (each for each in table.fight.enemies(actor) if not each.defeated)
    return sorted(standing, key=lambda each: (each.hidden, each.hp / each.full_hp))


def _targets(table: Table, actor: Figure) -> list[Choice]:
    fight = cast(Melee, table.fight)
    attacks = (Attack(fight, actor, foe, actor) for foe in _foes(table, actor))
    return [unit_choice(each.target, prompts.prospect(each)) for each in attacks]


def _likeliest(table: Table, actor: Figure) -> Figure | None:
    return next(iter(_foes(table, actor)), None)


def _friends(table: Table, actor: Figure) -> list[Figure]:
    return [actor, *(each for each in table.fight.allies(actor) if not each.defeated)]


@command(
    "attack",
    key="a",
    turn=True,
    asks=(ROLL, damage.DAMAGE, weapons.CHECK, weapons.FEET),
    available=lambda fight, figure: not figure.weapon_lost and not figure.defeated,
)
def attack(
    fight: Melee,
    table: Table,
    actor: Figure,
    target: Annotated[Figure, Arg("{actor} attacks whom?", choices=_targets, default=_likeliest)],
    *,
    dm: Annotated[int, Arg("The modifier for terrain or situation?")] = 0,
    focus: Annotated[int, Arg(low=0)] = 0,
    to: Annotated[Figure | None, Arg("Whom do its specials help?", choices=_friends)] = None,
    critical: bool = False,
) -> None:
    """Attack with any followers, which ends the turn. `to=` gives a friend the helpful results."""
    if target is actor:
        raise Malformed(f"{actor.name} cannot attack itself.")
    friend, weapon = to or actor, wording(fight).weapon
    table.require(target.side != actor.side, f"{target.name} is on {actor.name}'s own side.")
    table.require(not target.defeated, f"{target.name} is already {wording(fight).defeated}.")
    table.require(not actor.weapon_lost, f"{actor.name} must first recover its {weapon}.")
    table.require(friend.side == actor.side, f"{friend.name} is no friend of {actor.name}'s.")
    table.require(friend is actor or not friend.defeated, f"{friend.name} is past helping.")
    specials.require_focus(actor, focus, table)
    band = [each for each in followers(fight, actor) if not (each.defeated or each.weapon_lost)]
    for figure in (actor, *band):
        table.unhide(figure)
    specials.join_combat(fight, table)
    declared = Attack(fight, actor, target, friend, band, dm, focus, critical)
    hit, dealt = (by_pools if fight.by_pools else by_roll)(declared, table)
    table.record(outcome=outcome_of(hit), damage=dealt)
    end_turn(fight, actor, table)
