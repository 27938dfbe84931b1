"""What the bar shows while an attack's die is waiting, and the keys that change the attack."""

from collections import Counter
from functools import partial

from msgspec import Struct

from tracker.engine.arithmetic import Sum
from tracker.engine.bookkeeping import kit
from tracker.engine.errors import listed
from tracker.engine.questions import Dial, Prompt, Told, attack_told, modifier_dial
from tracker.engine.table import Table
from tracker.rules.d10.combat.blast import ASK_HEX
from tracker.rules.d10.combat.defence import Defence, Means
from tracker.rules.d10.combat.level import Level, Shot, foreseen, outcome_of, own_level
from tracker.rules.d10.combat.stakes import stakes_of
from tracker.rules.d10.detection.sight import sees
from tracker.rules.d10.points import ap, op
from tracker.rules.d10.rolls import succeeds
from tracker.rules.d10.state import Skirmish


class Blow(Struct, frozen=True):
    """An attack on one target, with all its points spent."""

    shot: Shot
    level: Level
    defence: Defence
    means: Means


def heading(shot: Shot, level: Level) -> str:
    return f"{shot.attacker.name} → {shot.target.name}: {level}"


def prompt_for(fight: Skirmish, blows: list[Blow], lines_set: bool, table: Table) -> Prompt:
    shot, level, dials = blows[0].shot, blows[0].level, _dials(fight, blows, lines_set)
    if not blows[1:]:
        stakes = stakes_of(fight, shot, level, table)
        foresee = partial(foreseen, fight, shot, level)
        return Prompt(heading(shot, level), dials, stakes, foresee, _told(fight, blows))

    def judge(face: int) -> str:
        outcomes = Counter(foreseen(fight, each.shot, each.level, face) for each in blows)
        found = [f"{each} ×{outcomes[each]}" for each in ("hit", "suppressed") if outcomes[each]]
        return ", ".join(found).replace("suppressed", "supp.") or "miss"

    levels = ", ".join(f"{_target(each.shot)} {each.level.final.total}" for each in blows)
    return Prompt(
        f"{shot.attacker.name}'s blast hits on: {levels}", dials, None, judge, _told(fight, blows)
    )


def _target(shot: Shot) -> str:
    return shot.target.name + kit.OWN_SIDE * (shot.target.side == shot.attacker.side)


def _told(fight: Skirmish, blows: list[Blow]) -> Told:
    """The attacker's side gets the sum as far as it is their own, and its odds."""
    shot = blows[0].shot
    attacker, weapon = shot.attacker, shot.weapon
    if weapon.blast is not None:  # whom else it would catch is not theirs to know
        caught = (each.shot.target for each in blows)
        seen = listed(each.name for each in caught if not each.hidden and sees(attacker.side, each))
        what = (weapon.name or "blast") + f" at {seen}" * bool(seen)
        level = Sum(weapon.degree, f"{weapon.degree}°").add(shot.ap, "AP").add(shot.op, "OP")
        text = f"{attacker.name}'s {what}: {level}, before range and defence"
        return Told(text, unsuspecting=True)
    own = own_level(fight, shot)

    def judge(face: int) -> str:
        return outcome_of(fight, own, face, succeeds(fight, face, own.final.total))

    return attack_told(attacker, shot.target, f"{own} at best")._replace(judge=judge)


def _dials(fight: Skirmish, blows: list[Blow], lines_set: bool) -> list[Dial]:
    """For a shot whose points are paid, so that the attacker has only what is still to spend."""
    shot, defence, means = blows[0].shot, blows[0].defence, blows[0].means
    attacker = shot.attacker
    guard_ap = {"defend": defence.ap + 1} if defence.ap < means.ap else None
    guard_op = {"defend_op": defence.op + 1} if defence.op < means.op else None
    dials = _adding(fight, shot)
    if blows[1:]:
        dials.append(
            Dial("-", "defenders spend", {"defenders": True, "defend": "", "defend_op": ""})
        )
    else:
        dials += _spending("def", ("-", "p"), guard_ap, guard_op)
    dials.append(modifier_dial(shot.dm))
    if not fight.map:
        dials.append(Dial("r", f"range {shot.span}", asks="range_"))
    dials.append(_surprise_dial(shot))
    weapons = sorted(attacker.weapons, key=lambda each: each.name) or attacker.weapon
    at = weapons.index(shot.weapon) if shot.weapon in weapons else 0
    others = (
        each
        for each in weapons[at + 1 :] + weapons[:at]
        if shot.attacker.can_use(each) and not each.dropped
    )
    if following := next(others, None):
        dials.append(Dial("w", shot.weapon.name, {"with_": following.name}))
    if fight.map and shot.weapon.blast is not None:
        dials.append(Dial("h", "hex", {"at": ASK_HEX}))
    dials += kit.blast_dials(shot.weapon)
    if means.op and not lines_set:
        dials.append(Dial("l", "lines", {"lines": True}))
    return dials


def dials_at_defence(fight: Skirmish, shot: Shot) -> list[Dial]:
    """The GM may finish declaring the attack while its target's player thinks."""
    return [*_adding(fight, shot), modifier_dial(shot.dm), _surprise_dial(shot)]


def _adding(fight: Skirmish, shot: Shot) -> list[Dial]:
    more_ap = {"ap": shot.ap + 1} if ap.for_attack(shot.attacker) else None
    more_op = {"op": shot.op + 1} if op.usable(fight, shot.attacker, "attack") else None
    return _spending("add", ("+", "o"), more_ap, more_op)


def _surprise_dial(shot: Shot) -> Dial:
    turned = {"surprise": not shot.surprise, "defend": ""}
    return Dial("s", "aware" if shot.surprise else "surprise", turned)


def _spending(
    verb: str, keys: tuple[str, str], an_ap: dict[str, int] | None, an_op: dict[str, int] | None
) -> list[Dial]:
    """A key for AP and a key for OP. When the AP are gone, theirs goes on to the OP."""
    ap_key, op_key = keys
    dials = [Dial(op_key, f"{verb} OP", an_op)] if an_op else []
    if an_ap:
        return [Dial(ap_key, f"{verb} AP", an_ap), *dials]
    return [*dials, Dial(ap_key, "", an_op)] if an_op else []
