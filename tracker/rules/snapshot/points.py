"""Action points: what a round gives, and spending them."""

from msgspec.structs import replace

from tracker.engine.arithmetic import Sum
from tracker.engine.errors import Malformed
from tracker.engine.table import Table
from tracker.rules.snapshot.state import SnapshotFight, Trooper


def earned(unit: Trooper) -> Sum:
    """Unwounded DEX + END + twice initiative, less the wound penalty, and at least the minimum."""
    full, least = unit.full, unit.book.least_ap
    total = Sum(full.DEX, f"{full.DEX} DEX").add(full.END, "END")
    total.add(unit.book.ap_per_initiative * (unit.initiative or 0), "initiative")
    total.add(-unit.penalty, "wounds")
    return total.add(max(0, least - total.total), "to the minimum")


def refill(unit: Trooper, table: Table) -> None:
    """A new round's AP. None are saved from the last."""
    total = earned(unit)
    owed, unit.debt = min(unit.debt, total.total), 0
    able = unit.conscious and not unit.knockdown
    unit.ap = unit.round_ap = total.add(-owed, "owed").total if able else 0
    if table.logging and able and (unit.penalty or owed):
        text = f"{unit.name}'s AP: {total}."
        table.say(text, tone="quiet", own=text, about=[unit])


def make_up(unit: Trooper) -> bool:
    """Give one who is mended before the fight begins the AP that its wounds cost it, if any."""
    more = earned(unit).total - unit.round_ap if unit.ap else 0
    if more > 0:
        unit.ap, unit.round_ap = unit.ap + more, unit.round_ap + more
    return more > 0


def spend(unit: Trooper, cost: int, what: str, table: Table) -> None:
    if cost > unit.ap:
        table.require(False, f"{what} costs {cost} AP, and {unit.name} has {unit.ap} left.")
    unit.ap = max(0, unit.ap - cost)


def charge(unit: Trooper, cost: int, what: str, label: str, table: Table) -> None:
    """Spend AP on a throw that has a log line of its own."""
    spend(unit, cost, what, table)
    if table.logging:
        text = f"{unit.name} ({label}): {cost} AP, {unit.ap} left."
        table.say(text, tone="quiet", own=text, about=[unit])


def report(unit: Trooper, deed: str, cost: str, table: Table) -> None:
    """Log what a unit did, with the AP for its own side alone."""
    text = f"{unit.name} {deed}: {cost} AP, {unit.ap} left."
    table.say(text, public=f"{unit.name} {deed}.", own=text, about=[unit])


def correct(unit: Trooper, before: Trooper) -> None:
    """After the GM's `set`, this round's AP follow what they are made of."""
    given = unit.ap != before.ap
    if given and unit.ap and not unit.conscious:
        raise Malformed(f"{unit.name} has a stat at 0, and so no AP. Heal it first.")
    if given and unit.ap and unit.knockdown == before.knockdown:
        unit.knockdown = 0  # AP are no use otherwise
    was_down = before.knockdown or not before.conscious
    if unit.knockdown or not unit.conscious:
        unit.ap = 0
    elif was_down:
        unit.round_ap = unit.round_ap or earned(unit).total
        unit.ap = unit.ap if given else unit.round_ap
    elif unit.round_ap:
        change = earned(unit).total - earned(replace(before, penalty=unit.penalty)).total
        unit.round_ap = max(0, unit.round_ap + change)
        unit.ap = unit.ap if given else max(0, unit.ap + change)


def spend_freely(fight: SnapshotFight, unit: Trooper, cost: int, table: Table) -> None:
    """On something that no chart lists."""
    spend(unit, cost, "That", table)
    text = f"{unit.name} spends {cost} AP, and has {unit.ap} left."
    table.say(text, own=text, about=[unit])
