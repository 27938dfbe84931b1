"""An attack that is paid for in AP, and a blade's parry of it."""

from functools import partial
from typing import Annotated

from msgspec.structs import replace

from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Players, command
from tracker.engine.questions import Ask, Choice, Dial
from tracker.engine.table import Table
from tracker.rules.shared.mapped.aiming import At, take_aim
from tracker.rules.shared.traveller.attack_arguments import (
    KNOWN,
    TARGET,
    Dm,
    On,
    Range,
    With,
    band_on_map,
    chosen_band,
    chosen_weapon,
)
from tracker.rules.shared.traveller.attacks import ATTACK_ASKS, Attack, resolve
from tracker.rules.shared.traveller.weapons import Weapon
from tracker.rules.snapshot.actions import act
from tracker.rules.snapshot.facing import face, price_to_face
from tracker.rules.snapshot.grenades import is_grenade
from tracker.rules.snapshot.modes import Mode, kinds, mode_cost, mode_dials, mode_rounds, usual_mode
from tracker.rules.snapshot.points import charge, report, spend
from tracker.rules.snapshot.state import SnapshotFight, Trooper

PARRY = Ask("parry", "whether a unit parries a lunge or a swing of auto's", players=True)
_HURL = Ask("hurl", "whether to hurl a blade at one out of reach", players=True)


@command("attack", key="a", turn=True, asks=ATTACK_ASKS, players=Players("target", "mode", "with_"))
def attack(
    fight: SnapshotFight,
    table: Table,
    actor: Trooper,
    target: Annotated[list[Trooper], TARGET],
    mode: Mode = "",
    *,
    dm: Dm = 0,
    range_: Range = "",
    with_: With = "",
    on: On = "",
    parry: bool = False,
    at: At = "",
) -> None:
    """Attack: snap, aimed, snap-burst, aimed-burst, hand, or with a blade lunge, swing or hurl."""
    if table.guided and is_grenade(kit.in_use(table, actor)):
        whom = next(iter(target), None)
        act.handler(fight, table, actor, "throw-grenade", at=at, whom=whom)
        return
    weapon = chosen_weapon(actor, with_, table)
    ap = actor.ap - (price_to_face(fight, actor, target[0].at) if target else 0)  # once it turns
    if not mode or (table.guided and mode not in kinds(weapon)):  # `w` has changed the weapon
        mode = (
            "hurl"
            if _would_hurl(fight, actor, target, weapon, table)
            else usual_mode(actor, weapon, ap)
        )
    style, cost = fight.book.attacks[mode], mode_cost(actor, mode, weapon)
    dials = mode_dials(actor, weapon, mode, ap) if table.interactive else []
    weapon = _as_used(actor, weapon, mode, table, named=bool(with_))
    target, at = take_aim(fight, actor, target, at, weapon, table, melee=weapon.melee)
    if mapped := bool(fight.map):
        band = band_on_map(fight, actor, at, range_, weapon, table)
        face(fight, actor, at, table)
    else:
        measured = KNOWN.value if actor.at and at else ""
        band = chosen_band(range_ or measured, fight.band(actor, target[0]), weapon, table)
    blows = [
        Attack(actor, each, weapon, band, dm, on, [], style.shots, mapped, mode) for each in target
    ]
    for blow, each in zip(blows, target, strict=True):
        blow.check(table)
        if style.snap:
            blow.situation.append((fight.book.snap_dm, "snap"))
        blow.dodging = partial(_dodging, each)
    table.unhide(actor)
    if (weapon.magazine or weapon.spends) and (rounds := mode_rounds(actor, mode, weapon)):
        kit.fire(actor, weapon, table, rounds)
    charge(actor, cost, f"The {mode} attack", f"{weapon.name}, {mode}", table)
    actor.mode = mode
    if not blows:
        return
    if style.parried:
        guard = Parry(target[0])
        dials += guard.dials(parry)
        if parry or guard.against_auto(fight, actor, table):
            blows[0].defence.append((guard.make(table), "parry"))
    resolve(blows, table, lambda: dials)
    if mode == "hurl" and actor.weapons and actor.weapons[0].name == weapon.name:
        actor.weapons[0].dropped = True


def _dodging(unit: Trooper) -> list[tuple[int, str]]:
    return [(unit.book.stealth_dm, unit.stealth)] if unit.stealth else []


def _would_hurl(
    fight: SnapshotFight, actor: Trooper, named: list[Trooper], weapon: Weapon, table: Table
) -> bool:
    """By keys, a blade's target that is in sight but out of reach is no dead end."""
    if not (table.guided and fight.map and weapon.size and named) or table.forced:
        return False
    if (
        fight.beside(actor, foe := named[0])
        or not fight.in_line(actor, foe)
        or foe.side == actor.side
    ):
        return False
    cost = mode_cost(actor, "hurl", weapon)
    prompt = f"{foe.name} is out of reach. Hurl the {weapon.name}, for {cost} AP?"
    return bool(table.choose(_HURL, prompt, [Choice("hurl", key="h")]))  # Esc is the other way


def _as_used(actor: Trooper, weapon: Weapon, mode: str, table: Table, *, named: bool) -> Weapon:
    """A gun is not used by hand unless it is named, and a hurled blade outreaches an arm."""
    if mode == "hand" and not (weapon.size or named):
        return actor.book.fists
    if actor.book.attacks[mode].blade:
        reason = f"To {mode}, {actor.name} needs a weapon whose size is small or large."
        table.require(weapon.size, reason)
    return replace(weapon, size=None) if mode == "hurl" else weapon


class Parry:
    """What a parry by this unit would cost and give."""

    def __init__(self, unit: Trooper) -> None:
        blade, self.unit = unit.wielded, unit
        self.cost = unit.book.blade_cost["parry"][blade.size] if blade.size else 0
        self.level = unit.skill_with(blade)[0]
        self.worthwhile = 0 < self.cost <= unit.ap and self.level > 0

    def dials(self, declared: bool) -> list[Dial]:
        label = "no parry" if declared else f"parry {self.cost} AP"
        return [Dial("p", label, {"parry": not declared})] if self.worthwhile else []

    def against_auto(self, fight: SnapshotFight, attacker: Trooper, table: Table) -> bool:
        """A cautious unit always parries; an aggressive one, with what its turn left over."""
        unit, tactic = self.unit, table.tactic(self.unit)
        if not ((table.tactic(attacker) or table.consults(unit)) and self.worthwhile):
            return False
        would = tactic == "cautious" or (tactic is not None and unit.id in fight.taken)
        prompt = f"Does {unit.name} parry, for −{self.level}? It costs {self.cost} of {unit.ap} AP."
        return table.confirm(PARRY, prompt, would, by=unit)

    def make(self, table: Table) -> int:
        """Pay for it, and give its DM. A unit with no blade has nothing to parry with."""
        if not self.cost:
            return 0
        spend(self.unit, self.cost, "A parry", table)
        report(self.unit, "parries", str(self.cost), table)
        if self.level <= 0:
            table.say("  With no skill in that blade, it takes nothing off.", tone="warn")
        return -self.level
