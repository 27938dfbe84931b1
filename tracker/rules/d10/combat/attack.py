"""The attack: one roll for both the hit and its damage."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Annotated

from tracker.engine import moments
from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Arg, Players, command
from tracker.engine.meanings import Tone
from tracker.engine.table import Asking, Table
from tracker.rules.d10.captivity.prisoners import REGAIN, REVOLT
from tracker.rules.d10.combat import blast, defence
from tracker.rules.d10.combat.defence import Defence
from tracker.rules.d10.combat.level import Level, Shot, judged, level_of, outcome_of, soak
from tracker.rules.d10.combat.prompt import Blow, dials_at_defence, heading, prompt_for
from tracker.rules.d10.combat.suppression import SAVE, suppress
from tracker.rules.d10.combat.targeting import TARGET, WEAPON, bar_to_paying, can_attack, wielded
from tracker.rules.d10.damage import wounds
from tracker.rules.d10.damage.lines import LINE_ASKS, ask_for_lines
from tracker.rules.d10.damage.losses import GUARD
from tracker.rules.d10.detection import concealment, contacts
from tracker.rules.d10.detection.sight import sees, sight
from tracker.rules.d10.gear import Weapon
from tracker.rules.d10.movement import set_range
from tracker.rules.d10.points import ap as action_points
from tracker.rules.d10.points import op as op_pools
from tracker.rules.d10.position import fog, ranges
from tracker.rules.d10.rolls import ROLL, report, rolled
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.rules.d10.turns import batches, slot_order

_ASKS = (ROLL, SAVE, GUARD, concealment.CONCEAL, REVOLT, REGAIN, defence.SPEND, *LINE_ASKS)
_TONES: dict[str, Tone] = {"hit": "bad", "suppressed": "warn", "miss": "plain"}
_HP = attrgetter("hp")
Count = Annotated[int, Arg(low=0)]


@command(
    "attack",
    key="a",
    turn=True,
    asks=_ASKS,
    available=can_attack,
    players=Players("target", "ap", "op", "with_", "at", barred=bar_to_paying),
)
def attack(
    fight: Skirmish,
    table: Table,
    actor: Fighter,
    target: Annotated[list[Fighter], TARGET],
    *,
    ap: Count = 0,
    op: Count = 0,
    defend: Annotated[int | None, Arg(low=0)] = None,
    defend_op: Annotated[int | None, Arg(low=0)] = None,
    dm: Annotated[int, Arg("The modifier for terrain or situation, as in -2?")] = 0,
    range_: Annotated[int | None, Arg("The range, in hexes?", low=0)] = None,
    surprise: bool | None = None,
    with_: Annotated[str, WEAPON] = "",
    lines: bool = False,
    at: Annotated[str, Arg(metavar="HEX")] = "",
    defenders: bool = False,
) -> None:
    """Attack for 1 AP. Each further AP or OP is +1, and each of the defender's is −1."""
    if range_ is not None:
        for each in target:
            if each is not actor:
                set_range.correct_range(fight, actor, each, range_, table)
    weapon = wielded(actor, with_, table)
    # One that appears is a new observer, and on a map it may light up its hex for everybody.
    local, explored = range_ is None and not actor.hidden, fight.explored.copy()
    caught = blast.victims(fight, actor, target, at, weapon, table)
    if paid := action_points.pay(fight, actor, "attack", wounds.attack_cost(actor), table):
        if paid.op:
            report(
                table,
                actor,
                f"{actor.name} is {actor.wound or 'short of AP'}, and pays {paid} to attack.",
            )
        if weapon.magazine or weapon.spends:
            kit.fire(actor, weapon, table)
        declared = Shot(actor, actor, weapon, 0, ap, op, dm)
        if ap or op:
            _boost(fight, declared, table)
        asking = defenders or table.tactic(actor) is not None
        blows = []
        for each in caught:
            shot, local = _aimed(fight, declared, each, surprise, table), local and not each.custody
            blows.append(_defend(fight, shot, defend, defend_op, asking, lines, table))
        if blows:
            _resolve(fight, blows, partial(prompt_for, fight, blows, lines, table), table)
        else:
            table.announce(f"{actor.name}'s {weapon.name or 'blast'} catches nobody.", actor)
            _give_away(fight, actor, weapon, table)()
    batches.end_batch(fight, actor, table)
    if local and fight.explored == explored:
        table.touched = _touched(fight, actor, caught)


def _touched(fight: Skirmish, attacker: Fighter, caught: list[Fighter]) -> list[Fighter] | None:
    """One who falls is also an observer fewer, which matters to any that not all see alike."""
    if all(map(_HP, caught)):
        return [attacker, *caught]
    if fog.in_play(fight) or any(each.engaged for each in caught):
        return None
    ids = {attacker.id, *(each.id for each in caught)}
    return [
        each
        for each in fight.units.values()
        if each.exposures or each.veiled_from_sides or each.veiled_from_units or each.id in ids
    ]


def _boost(fight: Skirmish, shot: Shot, table: Table) -> None:
    unit = shot.attacker
    for wanted, has, kind in (
        (shot.ap, action_points.for_attack(unit), "AP"),
        (shot.op, op_pools.usable(fight, unit, "attack"), "OP"),
    ):
        if wanted > has:
            table.require(False, f"{unit.name} can add {has} {kind} to the attack, not {wanted}.")
    action_points.spend_attacking(unit, shot.ap)
    op_pools.spend(fight, unit, "attack", shot.op)
    table.count(unit, "OP", shot.op)


def _aimed(
    fight: Skirmish, shot: Shot, target: Fighter, surprise: bool | None, table: Table
) -> Shot:
    attacker = shot.attacker
    if surprise is None:
        ambush = attacker.hidden and table.by_key and not table.author  # a script must say so
        surprise = ambush or sight(fight, target, attacker) in ("dark", "cloaked")
    span, unseen = ranges.distance(fight, attacker, target), sight(fight, attacker, target)
    attempt = moments.attack(
        table, attacker, target, shot.weapon, range=span, melee=not span, surprise=surprise
    )
    declared = shot.weapon, span, shot.ap, shot.op, shot.dm
    return Shot(attacker, target, *declared, surprise, unseen != "revealed", attempt)


def _defend(
    fight: Skirmish,
    shot: Shot,
    ap: int | None,
    op: int | None,
    ask: bool,
    lines: bool,
    table: Table,
) -> Blow:
    means = defence.means_of(fight, shot.target, shot.unseen, shot.surprise)
    if ap is None and op is None:
        asks = ask or table.consults(shot.target)
        spent = defence.decide(
            shot.target,
            shot.attacker,
            means,
            table,
            lambda trial: heading(shot, level_of(fight, shot, trial)),
            ask=asks,
            dials=dials_at_defence(fight, shot) if asks and table.interactive else (),
        )
    else:
        spent = Defence(means.cover if ap is None else ap, op or 0)
    defence.spend(fight, shot.target, means, spent, table)
    if lines:
        ask_for_lines(fight, shot.target, table)
    return Blow(shot, level_of(fight, shot, spent), spent, means)


def _resolve(fight: Skirmish, blows: list[Blow], prompt: Asking, table: Table) -> None:
    shot, level = blows[0].shot, blows[0].level
    attacker = shot.attacker
    judge = partial(judged, fight, level)
    face, first = shot.attempt.roll(partial(table.die, ROLL, prompt), judge, table)
    outcome = outcome_of(fight, level, face, first.success)
    damage = face if outcome == "hit" else 0
    table.record(
        outcome=outcome, base=level.base.total, level=level.final.total, damage=damage, roll=face
    )
    tell_of_it = _give_away(fight, attacker, shot.weapon, table)
    for index, blow in enumerate(blows):
        shot, level = blow.shot, blow.level
        verdict = (
            shot.attempt.judge(rolled(fight, level.final.total, face), table) if index else first
        )
        target, outcome = shot.target, outcome_of(fight, level, face, verdict.success)
        if not fight.roles and (target.side != attacker.side or shot.weapon.blast is None):
            slot_order.open_order(fight, attacker, target, table)
        if table.logging:
            _narrate(shot, level, face, outcome, table)
        if outcome == "hit":
            harm = verdict.damage(face, table)
            if harm.working:
                table.say(f"  Damage: {face}{harm.working}.")
                fight.last |= {} if index else {"damage": harm.amount}
            _hit(fight, shot, harm.amount, table)
        elif outcome == "suppressed" and target.hp:
            suppress(fight, target, not shot.span, table)
    tell_of_it()


def _give_away(fight: Skirmish, unit: Fighter, weapon: Weapon, table: Table) -> Callable[[], None]:
    """Who sees the attacker is settled first, since the sides' logs depend on it, and told last."""
    unit.attacks += 1
    unit.wielding = weapon.name
    alone = not (unit.hidden or fight.map)
    table.unhide(unit)
    text = concealment.after_attacking(fight, unit)
    if unit.unseen:
        contacts.refresh(fight, table, [unit] if alone else None)

    def tell() -> None:
        if text:
            public = text if fight.options.theatre == "planet" else None
            table.say(text, tone="quiet", public=public, about=[unit])

    return tell


def _hit(fight: Skirmish, shot: Shot, damage: int, table: Table) -> None:
    target, soaked = shot.target, soak(fight, shot)
    target.fought_in = fight.round
    if soaked and damage:
        report(table, target, f"  {target.name}'s free OP absorbs {soaked}.")
    if damage > soaked:
        table.score(shot.attacker, target, damage - soaked)
        wounds.damage(fight, target, damage - soaked, table)
    if shot.unseen and target.hp:
        concealment.after_being_hit(fight, target, table)


def _narrate(shot: Shot, level: Level, face: int, outcome: str, table: Table) -> None:
    """Players get the outcome, but not the modifiers, which hold the other side's secrets."""
    attacker, target, tone = shot.attacker, shot.target, _TONES[outcome]
    weapon = (
        f" ({shot.weapon.name})" if attacker.carried[1:] or shot.weapon.blast is not None else ""
    )
    verb = "surprises" if shot.surprise else "attacks"
    text = f"{attacker.name} {verb} {target.name}{weapon}: {level}. Rolled {face}: {outcome}."
    table.say(text, tone=tone)
    for side in table.sides:
        if sees(side, target):
            who = attacker.name if sees(side, attacker) else "Someone unseen"
            table.tell([side], f"{who} {verb} {target.name}. Rolled {face}: {outcome}.", tone=tone)
        elif sees(side, attacker) and shot.weapon.blast is None:
            table.tell([side], f"{attacker.name} {verb} something unseen.")
