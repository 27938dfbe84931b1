"""Damage, healing, and what wounds cost."""

from tracker.engine.meanings import Tone
from tracker.engine.table import Table
from tracker.rules.d10.damage import losses
from tracker.rules.d10.detection.concealment import reveal
from tracker.rules.d10.points import op
from tracker.rules.d10.state import Fighter, Skirmish


def ap_a_round(unit: Fighter) -> int:
    return max(0, unit.book.ap_per_round + unit.hurts.ap) if unit.hp else 0


def attack_cost(unit: Fighter) -> int:
    return unit.book.cost["attack"] + unit.hurts.attack_cost


def damage(fight: Skirmish, unit: Fighter, amount: int, table: Table, lead: str = "  ") -> None:
    front, back = losses.strike(fight, unit, amount, table)
    lost, before = front.plus(back), unit.wound
    pools = op.spend(fight, unit, "defence", lost.op)
    unit.hp -= lost.hp

    def narrate() -> None:
        both = front.total and back.total
        what = f"{front} in front, {back} behind" if both else str(lost)
        what += op.named(pools)
        now = f": {unit.wound}" if unit.wound != before else ""
        text = f"{lead}{unit.name} takes {amount} and loses {what}{now}."
        public = f"{lead}{unit.name} is {unit.wound}." if now else None
        tone: Tone = "bad" if lost.hp else "plain"
        table.say(text, tone=tone, own=text, public=public, about=[unit])

    if table.logging:
        narrate()
    if not unit.hp:
        fall(fight, unit)


def fall(fight: Skirmish, unit: Fighter) -> None:
    """A unit that was in view when it fell does not later go dark."""
    unit.ap = unit.locked_ap = unit.attack_ap = unit.defence_ap = unit.suppressed_until = 0
    unit.preparing, unit.reeling = None, False
    if not (unit.unseen or unit.hidden):
        reveal(fight, unit)


def heal(unit: Fighter, amount: int, table: Table) -> None:
    before, healed = unit.wound, min(amount, unit.max_hp - unit.hp)
    unit.hp += healed
    text = f"{unit.name} regains {healed} HP, and has {unit.hp} of {unit.max_hp}."
    public = f"{unit.name} is {unit.wound or f'no longer {before}'}."
    table.say(
        text, tone="good", own=text, public=public if unit.wound != before else None, about=[unit]
    )
