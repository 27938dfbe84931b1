"""The attack: one roll for both the hit and its damage."""

from functools import partial
from typing import Annotated

from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.meanings import Tone
from tracker.engine.questions import Dial, Prompt, modifier_dial
from tracker.engine.table import Table
from tracker.rules.d10.captivity.prisoners import REGAIN, REVOLT
from tracker.rules.d10.combat import defence
from tracker.rules.d10.combat.defence import Defence, Means
from tracker.rules.d10.combat.level import Level, Shot, level_of, outcome_of, soak
from tracker.rules.d10.combat.stakes import stakes_of
from tracker.rules.d10.combat.suppression import SAVE, suppress
from tracker.rules.d10.combat.targeting import TARGET, WEAPON, bar_to_attacking, can_attack, wielded
from tracker.rules.d10.damage import wounds
from tracker.rules.d10.damage.lines import LINE_ASKS, ask_for_lines
from tracker.rules.d10.damage.losses import GUARD
from tracker.rules.d10.detection import concealment, contacts
from tracker.rules.d10.detection.sight import sees, sight
from tracker.rules.d10.movement import set_range
from tracker.rules.d10.points import ap, op
from tracker.rules.d10.points import ap as action_points
from tracker.rules.d10.points import op as op_pools
from tracker.rules.d10.position import ranges
from tracker.rules.d10.rolls import ROLL, report
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.rules.d10.turns import batches, slot_order

_ASKS = (ROLL, SAVE, GUARD, concealment.CONCEAL, REVOLT, REGAIN, defence.SPEND, *LINE_ASKS)
_TONES: dict[str, Tone] = {"hit": "bad", "suppressed": "warn", "miss": "plain"}
Count = Annotated[int, Arg(low=0)]


@command("attack", key="a", turn=True, asks=_ASKS, available=can_attack)
def attack(
    fight: Skirmish,
    table: Table,
    actor: Fighter,
    target: Annotated[Fighter, TARGET],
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
) -> None:
    """Attack for 1 AP. Each further AP or OP is +1, and each of the defender's is −1."""
    if target is actor:
        raise Malformed(f"{actor.name} cannot attack itself. To wound it, use damage.")
    if range_ is not None:
        set_range.correct_range(fight, actor, target, range_, table)
    bar = bar_to_attacking(fight, actor, target)
    table.require(not bar, bar)
    if paid := action_points.pay(fight, actor, "attack", wounds.attack_cost(actor), table):
        if paid.op:
            report(table, actor, f"{actor.name} is critical, and pays {paid} to attack.")
        span = ranges.distance(fight, actor, target)
        unseen = sight(fight, actor, target) != "revealed"
        if surprise is None:
            surprise = sight(fight, target, actor) in ("dark", "cloaked")
        shot = Shot(actor, target, wielded(actor, with_), span, ap, op, dm, surprise, unseen)
        _boost(shot, table)
        means = defence.means_of(target, unseen, surprise)
        spent = _defend(fight, shot, means, defend, defend_op, table)
        if lines:
            ask_for_lines(fight, target, table)
        level = level_of(fight, shot, spent)

        def prompt() -> Prompt:
            dials = _dials(fight, shot, spent, means, lines)
            stakes, judge = stakes_of(fight, shot, level, table), partial(outcome_of, fight, level)
            return Prompt(_prompt(shot, level), dials, stakes, judge)

        _resolve(fight, shot, level, table.die(ROLL, prompt), table)
    batches.end_batch(fight, actor, table)


def _boost(shot: Shot, table: Table) -> None:
    unit = shot.attacker
    for wanted, has, kind in (
        (shot.ap, action_points.for_attack(unit), "AP"),
        (shot.op, op_pools.usable(unit, "attack"), "OP"),
    ):
        if wanted > has:
            table.require(False, f"{unit.name} can add {has} {kind} to the attack, not {wanted}.")
    action_points.spend_attacking(unit, shot.ap)
    op_pools.spend(unit, "attack", shot.op)


def _defend(
    fight: Skirmish, shot: Shot, means: Means, ap: int | None, op: int | None, table: Table
) -> Defence:
    if ap is None and op is None:
        spent = defence.decide(
            shot.attacker,
            shot.target,
            means,
            table,
            lambda trial: _prompt(shot, level_of(fight, shot, trial)),
        )
    else:
        spent = Defence(means.cover if ap is None else ap, op or 0)
    defence.spend(shot.target, means, spent, table)
    return spent


def _prompt(shot: Shot, level: Level) -> str:
    return f"{shot.attacker.name} → {shot.target.name}: {level}"


def _resolve(fight: Skirmish, shot: Shot, level: Level, face: int, table: Table) -> None:
    attacker, target, outcome = shot.attacker, shot.target, outcome_of(fight, level, face)
    damage = face if outcome == "hit" else 0
    table.record(
        outcome=outcome, base=level.base.total, level=level.final.total, damage=damage, roll=face
    )
    attacker.attacks += 1
    attacker.wielding = shot.weapon.name
    # Who sees the attacker is settled first, since each side's log depends on it.
    table.unhide(attacker)
    given_away = concealment.after_attacking(fight, attacker)
    if attacker.unseen:
        contacts.refresh(fight, table)
    if not fight.roles:
        slot_order.open_order(fight, attacker, target, table)
    table.narrate(_narrate, shot, level, face, outcome, table)
    if outcome == "hit":
        _hit(fight, shot, damage, table)
    elif outcome == "suppressed" and target.hp:
        suppress(fight, target, not shot.span, table)
    if given_away:
        public = given_away if fight.options.theatre == "planet" else None
        table.say(given_away, tone="quiet", public=public, about=[attacker])


def _hit(fight: Skirmish, shot: Shot, damage: int, table: Table) -> None:
    target, soaked = shot.target, soak(fight, shot)
    target.fought_in = fight.round
    if soaked:
        report(table, target, f"  {target.name}'s free OP absorbs {soaked}.")
    if damage > soaked:
        wounds.damage(fight, target, damage - soaked, table)
    if shot.unseen and target.hp:
        concealment.after_being_hit(fight, target, table)


def _narrate(shot: Shot, level: Level, face: int, outcome: str, table: Table) -> None:
    """Players get the outcome, but not the modifiers, which hold the other side's secrets."""
    attacker, target, tone = shot.attacker, shot.target, _TONES[outcome]
    weapon = f" ({shot.weapon.name})" if attacker.weapon[1:] else ""
    verb = "surprises" if shot.surprise else "attacks"
    text = f"{attacker.name} {verb} {target.name}{weapon}: {level}. Rolled {face}: {outcome}."
    table.say(text, tone=tone)
    for side in table.sides:
        if sees(side, target):
            who = attacker.name if sees(side, attacker) else "Someone unseen"
            table.tell([side], f"{who} {verb} {target.name}. Rolled {face}: {outcome}.", tone=tone)
        elif sees(side, attacker):
            table.tell([side], f"{attacker.name} {verb} something unseen.")


def _dials(
    fight: Skirmish, shot: Shot, defence: Defence, means: Means, lines_set: bool
) -> list[Dial]:
    """For a shot whose points are paid, so that the attacker has only what is still to spend."""
    attacker = shot.attacker
    more_ap = {"ap": shot.ap + 1} if ap.for_attack(attacker) else None
    more_op = {"op": shot.op + 1} if op.usable(attacker, "attack") else None
    guard_ap = {"defend": defence.ap + 1} if defence.ap < means.ap else None
    guard_op = {"defend_op": defence.op + 1} if defence.op < means.op else None
    dials = _spending("add", ("+", "o"), more_ap, more_op)
    dials += _spending("def", ("-", "p"), guard_ap, guard_op)
    dials.append(modifier_dial(shot.dm))
    if not fight.map:
        dials.append(Dial("r", f"range {shot.span}", asks="range_"))
    surprise = {"surprise": not shot.surprise, "defend": ""}
    dials.append(Dial("s", "aware" if shot.surprise else "surprise", surprise))
    if len(weapons := attacker.weapon) > 1:
        following = weapons[(weapons.index(shot.weapon) + 1) % len(weapons)]
        dials.append(Dial("w", shot.weapon.name, {"with_": following.name}))
    if means.op and not lines_set:
        dials.append(Dial("l", "lines", {"lines": True}))
    return dials


def _spending(
    verb: str, keys: tuple[str, str], an_ap: dict[str, int] | None, an_op: dict[str, int] | None
) -> list[Dial]:
    """A key for AP and a key for OP. When the AP are gone, theirs goes on to the OP."""
    ap_key, op_key = keys
    dials = [Dial(op_key, f"{verb} OP", an_op)] if an_op else []
    if an_ap:
        return [Dial(ap_key, f"{verb} AP", an_ap), *dials]
    return [*dials, Dial(ap_key, "", an_op)] if an_op else []
