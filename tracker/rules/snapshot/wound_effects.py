"""What wounds do to action points."""

from functools import lru_cache

from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.shared.traveller.character import Body
from tracker.rules.snapshot.numbers import BOOK
from tracker.rules.snapshot.state import Trooper

PENALTY = Ask("penalty", "the d6 or 2d6 of a lasting wound penalty", sides=6, players=True)


def tier_of(unit: Trooper) -> int:
    """By the stat that has lost the largest share: 0, 1 for wounded, or 2 for badly wounded."""
    return _tier(unit.amendments, unit.body, unit.full)


@lru_cache(maxsize=4096)
def _tier(amendments: str, body: Body, whole: Body) -> int:
    losses = [(full - now, full) for now, full in zip(body, whole, strict=True) if now != full]
    return sum(
        any(3 * lost >= tier.thirds * full for lost, full in losses)
        for tier in BOOK.amended(amendments).wound_tiers
    )


def suffer(unit: Trooper, wound: int, table: Table) -> None:
    """The effects of one hit, after all its dice. A wound of 0 is healing or a correction."""
    if not unit.conscious:
        unit.ap, unit.stealth = 0, None
    if wound and not unit.blooded:
        _first_wound(unit, wound, table)
    settle_penalty(unit, table)
    unit.round_damage += wound
    if wound and unit.round_damage > unit.full.DEX and unit.knockdown < unit.book.knockdown_rounds:
        knock_down(
            unit, f" ({unit.round_damage} damage this round, over DEX {unit.full.DEX})", table
        )


def _first_wound(unit: Trooper, wound: int, table: Table) -> None:
    rule = unit.book.first_wound
    lost = min(unit.ap, rule.ap) if rule.up_to is None or wound <= rule.up_to else 0
    unit.blooded, unit.ap = True, unit.ap - lost
    if lost:
        _tell(unit, f"First wound: {lost} AP lost, {unit.ap} left.", table)


def knock_down(unit: Trooper, why: str, table: Table) -> None:
    unit.knockdown, unit.ap, unit.stealth = unit.book.knockdown_rounds, 0, None
    if unit.conscious:
        later = {0: "", 1: "", 2: " or next round"}.get(
            unit.knockdown, f" or for {unit.knockdown - 1} rounds"
        )
        text = f"  Knocked down{why}: no AP now{later}."
        public = f"  {unit.name} is knocked down."
        table.say(text, tone="bad", public=public, own=text, about=[unit])


def settle_penalty(unit: Trooper, table: Table, *, unasked: bool = False) -> None:
    """A tier's penalty is rolled once, and lasts until the wound is healed."""
    if (now := tier_of(unit)) == unit.tier:
        return
    if not now or (unit.lesser_penalty and now < unit.tier):
        unit.tier, unit.penalty, unit.lesser_penalty = now, unit.lesser_penalty if now else 0, 0
        _tell(unit, f"{unit.name}'s wound penalty falls to {unit.penalty} AP.", table)
        return
    tier = unit.book.wound_tiers[now - 1]
    state = f"{unit.name} is {tier.name.replace('-', ' ')}"
    prompt = f"{state}: {tier.ap} + {tier.dice}d6 AP off each round"
    down = not unit.conscious
    if faces := table.dice(
        PENALTY, tier.dice, prompt, by=unit, unasked=unasked, can_wait=down, open=True
    ):
        unit.lesser_penalty = unit.penalty if 0 < unit.tier < now else 0
        unit.tier, unit.penalty = now, tier.ap + sum(faces)
    if faces and not unit.dead:
        working = f"{tier.ap} + {'+'.join(map(str, faces))}"
        _tell(unit, f"{state}: {working} = {unit.penalty} AP off each later round.", table)


def _tell(unit: Trooper, text: str, table: Table) -> None:
    table.say(f"  {text}", tone="warn", own=f"  {text}", about=[unit])
