"""The attack: who may attack whom, by a roll to hit or by comparing pools."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, cast

from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed
from tracker.engine.moments import Rolled
from tracker.engine.questions import Ask, Choice
from tracker.engine.table import Table
from tracker.rules.shared.mapped.aiming import At, blocked, or_a_blast, take_aim, target_choice
from tracker.rules.shared.sequence import end_turn
from tracker.rules.uwom import damage, pools, prompts, specials, weapons, wounds
from tracker.rules.uwom.declaration import Attack, outcome_of
from tracker.rules.uwom.leading import followers
from tracker.rules.uwom.movement import in_reach, require_reach
from tracker.rules.uwom.state import Figure, Melee
from tracker.rules.uwom.tables import Special, Tables

ROLL = Ask("roll", "the d20, or the d100 in percentile mode", players=True)


def by_roll(attacks: list[Attack], table: Table) -> list[tuple[bool, int]]:
    """For each, whether it hit, and the damage. One roll serves a blast, and has one special."""
    attack = attacks[0]
    fight, actor, roll = attack.fight, attack.actor, attack.to_hit()
    throw = partial(table.die, ROLL, partial(prompts.to_hit, attack, roll), sides=roll.sides)
    face, first = attack.attempt.roll(throw, partial(attack.rolled, roll), table)
    if attack.focus:
        specials.spend_focus(actor, attack.focus, table)
    results, special = [], None
    for each in attacks:
        roll = roll if each is attack else each.to_hit()
        verdict = first if each is attack else each.attempt.judge(each.rolled(roll, face), table)
        hit, why = verdict.success, specials.meet_fate(each.target, roll.hits(face))[1]
        if table.logging:
            _report(each, roll.after(face), hit, why, table, [face])
        if each is attack and (special := roll.special(face, hit)) and special.colour == "blue":
            blow = "doubles the damage" if attack.critical else "hits a second time"
            table.announce(f"  {special}: {actor.name} {blow}.", actor, each.target, tone="blue")
        dealt = 0
        if hit:
            throws = each.throws(special if each is attack else None)
            dealt = damage.inflict(fight, actor, each.target, throws, verdict, table)
        results.append((hit, dealt))
    actor.off_balance = False
    if special:
        _special_result(attack, special, 1, table)
    return results


def by_pools(attacks: list[Attack], table: Table) -> list[tuple[bool, int]]:
    """For each, whether it hit, and the damage. The first decides what is left of the pool."""
    attack, own = attacks[0], attacks[0].actor.pool
    attack.actor.pool = pools.uncancelled(own, attack.target.pool)
    results = [_compare(each, own, table) for each in attacks]
    if attack.focus and any(dealt for _, dealt in results):
        specials.spend_focus(attack.actor, attack.focus, table)
    attack.actor.off_balance = False
    for special, count in pools.grouped(attack.actor.pool, attack.fight.book):
        if results[0][0] or special.colour == "red":
            _special_result(attack, special, count, table)
    return results


def _compare(attack: Attack, own: list[int], table: Table) -> tuple[bool, int]:
    fight, target, theirs = attack.fight, attack.target, attack.target.pool
    left, target.pool = pools.uncancelled(own, theirs), pools.uncancelled(theirs, own)
    hit, why = specials.meet_fate(target, pools.strikes_home(left, fight.book))
    hit = (verdict := attack.attempt.judge(Rolled(hit), table)).success
    if table.logging:
        _report(attack, _compared(own, theirs, left, fight.book), hit, why, table)
    if hit and wounds.spent(fight, target):
        wounds.defeat(fight, target, table)
    elif hit:
        # Damage is the only roll of this attack, so the modifiers go to it.
        blow, dials = attack.throws(None), partial(prompts.dials, attack)
        return hit, damage.inflict(
            fight, attack.actor, target, blow, verdict, table, attack.modifiers, dials
        )
    return hit, 0


def _compared(own: list[int], theirs: list[int], left: list[int], book: Tables) -> str:
    both = f"{pools.in_figures(own)} against {pools.in_figures(theirs)}"
    return f"{both} leaves {pools.in_words(left, book)}"


def _special_result(attack: Attack, special: Special, count: int, table: Table) -> None:
    if special.colour == "red":
        weapons.check(attack.fight, attack.actor, count, table)
    else:
        specials.grant(attack.fight, special, count, attack.friend, attack.target, table)


def _report(
    attack: Attack, working: str, hit: bool, why: str, table: Table, faces: Sequence[int] = ()
) -> None:
    opening = f"{attack.actor.name} {attack.fight.words.attacks} {attack.target.name}"
    outcome = outcome_of(hit) + (f" ({why})" if why else "")
    table.say(
        f"{opening}: {working}: {outcome}.",
        public=f"{opening}: {outcome}.",
        own=table.with_dice(opening, faces, outcome, attack.actor, attack.target)
        if faces
        else None,
        about=[attack.actor, attack.target],
    )


def _foes(table: Table, actor: Figure) -> list[Figure]:
    """The likeliest first: the most hurt, and hidden figures last."""
    standing = (each for each in table.fight.enemies(actor) if not each.defeated)
    fight = cast(Melee, table.fight)
    return sorted(standing, key=lambda e: (_why_not(fight, actor, e), e.hidden, e.hp / e.full_hp))


def _why_not(fight: Melee, actor: Figure, foe: Figure) -> str:
    return "" if in_reach(fight, actor, foe) else blocked(fight, actor, foe) or "out of reach"


def _targets(table: Table, actor: Figure) -> list[Choice]:
    fight = cast(Melee, table.fight)
    attacks = (Attack(fight, actor, foe, actor).begun(table.aside()) for foe in _foes(table, actor))
    return [
        target_choice(each.target, _why_not(fight, actor, each.target), prompts.prospect(each), "")
        for each in attacks
    ]


def _likeliest(table: Table, actor: Figure) -> Figure | None:
    fight = cast(Melee, table.fight)
    return next((foe for foe in _foes(table, actor) if in_reach(fight, actor, foe)), None)


def _friends(table: Table, actor: Figure) -> list[Figure]:
    return [actor, *(each for each in table.fight.allies(actor) if not each.defeated)]


_TARGET = or_a_blast(Arg("{actor} attacks whom?", choices=_targets, default=_likeliest))


def _objections(
    fight: Melee, actor: Figure, targets: list[Figure], friend: Figure, table: Table
) -> Iterator[str]:
    for each in targets:
        if each is actor:
            raise Malformed(f"{actor.name} cannot attack itself.")
        if each.side == actor.side and not kit.holds_blast(table, actor):
            yield f"{each.name} is on {actor.name}'s own side."
        if each.defeated:
            yield f"{each.name} is already {fight.words.defeated}."
    if actor.weapon_lost:
        yield f"{actor.name} must first recover its {fight.words.weapon}."
    if friend.side != actor.side:
        yield f"{friend.name} is no friend of {actor.name}'s."
    if friend is not actor and friend.defeated:
        yield f"{friend.name} is past helping."


@command(
    "attack",
    key="a",
    turn=True,
    asks=(ROLL, damage.DAMAGE, weapons.CHECK, weapons.FEET),
    available=lambda fight, figure: figure.can_strike,
    players=Players("target", "focus", "to", "critical"),
)
def attack(
    fight: Melee,
    table: Table,
    actor: Figure,
    target: Annotated[list[Figure], _TARGET],
    *,
    dm: Annotated[int, Arg("The modifier for terrain or situation?")] = 0,
    focus: Annotated[int, Arg(low=0)] = 0,
    to: Annotated[Figure | None, Arg("Whom do its specials help?", choices=_friends)] = None,
    critical: bool = False,
    at: At = "",
) -> None:
    """Attack with any followers, which ends the turn. `to=` gives a friend the helpful results."""
    aimed, at = take_aim(fight, actor, target, at, actor.wielded, table)
    if fight.map:
        require_reach(fight, actor, at, table)
    if aimed is not target:  # a blast on a square passes over the thrower and the fallen
        target = [each for each in aimed if not (each is actor or each.defeated)]
    friend = to or actor
    for objection in _objections(fight, actor, target, friend, table):
        table.require(False, objection)
    specials.require_focus(actor, focus, table)
    band = [each for each in followers(fight, actor) if each.can_strike]
    for figure in (actor, *band):
        table.unhide(figure)
        if figure.weapons and figure.wielded:
            kit.fire(figure, figure.wielded, table)
    specials.join_combat(fight, table)
    declared = [
        Attack(fight, actor, each, friend, () if index else band, dm, focus, critical).begun(table)
        for index, each in enumerate(target)
    ]
    if declared:
        hits, dealt = zip(*(by_pools if fight.by_pools else by_roll)(declared, table), strict=True)
        table.record(outcome=outcome_of(any(hits)), damage=sum(dealt))
    end_turn(fight, actor, table)
