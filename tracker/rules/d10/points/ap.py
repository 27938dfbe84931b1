"""AP: paying for actions, dear ones included."""

from typing import Literal

from msgspec import Struct

from tracker.engine.errors import Refusal
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.d10.points import op
from tracker.rules.d10.rolls import report
from tracker.rules.d10.state import Fighter, Preparing, Skirmish

Action = Literal["attack", "move", "recon", "cloak", "reload"]
_PREPARE = Ask("prepare", "whether to begin an attack that takes two rounds", players=True)
_NOUNS = {
    "attack": "An attack",
    "move": "The move",
    "recon": "Recon",
    "cloak": "Cloaking",
    "reload": "Reloading",
}


class Price(Struct, frozen=True):
    ap: int
    op: int = 0
    short: int = 0  # left for the next round to pay
    objection: str = ""

    def __str__(self) -> str:
        return f"{self.ap} AP" + (f" + {self.op} OP" if self.op else "")


def for_attack(unit: Fighter) -> int:
    return unit.attack_ap + unit.ap - unit.locked_ap


def spend_attacking(unit: Fighter, points: int) -> None:
    flavoured = unit.attack_ap and min(points, unit.attack_ap)
    unit.attack_ap -= flavoured
    unit.ap = max(unit.locked_ap, unit.ap - (points - flavoured))


def spend_plain(unit: Fighter, points: int) -> None:
    """Locked points go first."""
    unit.ap = max(0, unit.ap - points)
    unit.locked_ap = max(0, unit.locked_ap - points)


def lose_attack_ap(unit: Fighter, points: int) -> None:
    """Attack-flavoured AP are lost; then plain ones are locked."""
    flavoured = min(points, unit.attack_ap)
    unit.attack_ap -= flavoured
    unit.locked_ap = min(unit.ap, unit.locked_ap + points - flavoured)


def price(fight: Skirmish, unit: Fighter, action: Action, cost: int) -> Price:
    """OP make up for AP that a unit never received, but not for those it has spent."""
    if unit.preparing and unit.preparing.action == action:
        cost = max(0, cost - unit.preparing.paid)
    has, received = unit.ap, unit.granted
    if action == "attack":
        has, received = for_attack(unit), received + unit.melee_granted
    if has >= cost:
        return Price(cost)
    if cost <= received or has < received or not has:
        why = f"{_NOUNS[action]} costs {cost} AP, and {unit.name} has {has}"
        if action == "attack" and unit.locked_ap:
            why += f": suppression has locked {unit.locked_ap}"
        return Price(has, objection=f"{why}.")
    if op.usable(fight, unit, action) >= cost - has:
        return Price(has, cost - has)
    return Price(has, short=cost - has)


def pay(fight: Skirmish, unit: Fighter, action: Action, cost: int, table: Table) -> Price | None:
    """What was paid; or None if the unit could only begin preparing."""
    due, earlier = price(fight, unit, action, cost), unit.preparing
    if due.objection:
        table.require(False, due.objection)
    if due.short and action == "attack" and table.guided and not table.forced:
        prompt = f"That costs {cost} AP. Does {unit.name} spend {due.ap} now, to attack next round?"
        if not table.confirm(_PREPARE, prompt, True):
            raise Refusal("Nothing is spent. Esc goes back to the turn.")
    (spend_attacking if action == "attack" else spend_plain)(unit, due.ap)
    if due.op:
        op.spend(fight, unit, action, due.op)
        table.count(unit, "OP", due.op)
    unit.preparing = None
    if earlier and earlier.action != action:
        report(table, unit, f"{unit.name} gives up preparing to {earlier.action}.")
    if not due.short:
        return due
    if table.forced:
        table.require(False, f"{unit.name} is {due.short} short of the cost.")
        return due
    unit.preparing = Preparing(action, cost - due.short, fight.round)
    text = f"{unit.name} prepares to {action}: {cost - due.short} of {cost} AP paid."
    report(table, unit, f"{text} Repeat it next round.")
    return None


def spend_freely(fight: Skirmish, unit: Fighter, points: int, table: Table) -> None:
    """On something that no rule lists. It is no batch."""
    table.require(points <= unit.ap, f"{unit.name} has {unit.ap} AP, not {points}.")
    spend_plain(unit, points)
    report(table, unit, f"{unit.name} spends {points} AP, and has {unit.ap} left.")
