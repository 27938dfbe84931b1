"""Taking batches in turn: who acts next, who is passed over, and holding."""

from collections.abc import Collection
from typing import Annotated

from tracker.engine.bookkeeping import turns
from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import ROUND_OVER, Malformed
from tracker.engine.table import Table
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.rules.d10.turns.slot_order import (
    choice_due,
    chooser,
    default_choice,
    describe_choice,
    unplaced,
)


def can_act(unit: Fighter) -> bool:
    return (unit.ap > 0 or unit.attack_ap > 0) and not unit.held and unit.standing


def advance(fight: Skirmish, table: Table) -> None:
    """Give the turn to the next slot that can act, stopping at a choice or the round's end."""
    if fight.round_over or (fight.active and can_act(fight.units[fight.active])):
        return
    if fight.active:
        turns.end_turn(fight, table)
    if fight.cursor + 1 < len(fight.slots):
        following = fight.units.get(fight.slots[fight.cursor + 1])
        if following and can_act(following):  # as is usual, and then nobody else need be asked
            fight.cursor += 1
            turns.begin_turn(fight, following, table)
            return
    if not any(map(can_act, reversed(fight.units.values()))):
        if fight.roles or any(unit.standing for unit in fight.units.values()):
            turns.finish_round(fight, table)
        return
    while fight.roles and not fight.active:
        if fight.cursor + 1 < len(fight.slots):
            fight.cursor += 1
            _offer_turn(fight, fight.units.get(fight.slots[fight.cursor]), table)
        elif not (candidates := unplaced(fight, 2)):
            fight.cursor, fight.pass_ = -1, fight.pass_ + 1
        elif candidates[1:] and chooser(fight):
            return
        else:
            fight.slots.append(default_choice(fight, unplaced(fight)).id)


def _offer_turn(fight: Skirmish, unit: Fighter | None, table: Table) -> None:
    if unit and can_act(unit):
        turns.begin_turn(fight, unit, table)
    elif unit:
        turns.pass_over(fight, unit, table)


def choose(fight: Skirmish, unit: Fighter, table: Table) -> None:
    if table.logging:
        by = chooser(fight) or unit
        public = f"{by.name} chooses {unit.name}"
        text = f"{public} for {describe_choice(fight)}."
        table.say(text, tone="quiet", public=f"{public}.", about=[by, unit], kind="routine")
    fight.slots.append(unit.id)
    fight.cursor = len(fight.slots) - 1
    _offer_turn(fight, unit, table)


def _bar_to_claiming(fight: Skirmish, unit: Fighter) -> str:
    if fight.round_over:
        return ROUND_OVER
    if fight.active:
        return "" if fight.active == unit.id else f"It is {fight.units[fight.active].name}'s turn."
    if unit.id in fight.slots:
        return f"{(chooser(fight) or unit).name} must first choose who is next."
    return ""


def may_claim(fight: Skirmish, unit: Fighter) -> bool:
    return unit.standing and not _bar_to_claiming(fight, unit)


def claim(fight: Skirmish, unit: Fighter, table: Table) -> None:
    """A batch needs the turn. Giving one to an unplaced unit chooses it, if a choice is due."""
    fight.mustering = False
    if not unit.standing:
        table.require(False, unit.absence)
    if fight.active == unit.id and not fight.round_over:
        return
    if bar := _bar_to_claiming(fight, unit):
        table.require(False, bar)
    elif choice_due(fight):
        choose(fight, unit, table)


def end_batch(fight: Skirmish, unit: Fighter, table: Table) -> None:
    if fight.active == unit.id and fight.options.batch == "action":
        turns.end_turn(fight, table)


def pass_turn(fight: Skirmish, table: Table) -> None:
    if fight.active:
        _hold(fight, fight.units[fight.active], table)
    elif not fight.roles:
        turns.next_round(fight, table)
    elif candidates := unplaced(fight):
        choose(fight, default_choice(fight, candidates), table)


def due(fight: Skirmish, sides: Collection[str]) -> Fighter | None:
    if fight.round_over:
        return None
    if not fight.roles:
        return next((u for u in fight.units.values() if u.side in sides and can_act(u)), None)
    unit = fight.units[fight.active] if fight.active else chooser(fight)
    return unit if unit and unit.side in sides else None


def _candidates(table: Table, actor: None) -> list[Fighter]:
    assert isinstance(table.fight, Skirmish)
    return unplaced(table.fight)


def _chooses(fight: Skirmish, unit: Fighter) -> bool:
    return choice_due(fight) and chooser(fight) is unit


@command("pick", players=Players("unit", label="choose who is next", offered=_chooses))
def pick(
    fight: Skirmish,
    table: Table,
    unit: Annotated[Fighter, Arg("Who is next?", choices=_candidates)],
) -> None:
    """Fill the slot that is being chosen."""
    if not choice_due(fight):
        raise Malformed("No slot is being chosen now. To change the order: set UNIT slot=N.")
    if not unit.standing or unit.id in fight.slots:
        why = "has a slot already" if unit.standing else "is not in the fight"
        raise Malformed(f"{unit.name} {why}. Pick a unit that has no slot yet.")
    choose(fight, unit, table)
    table.touched = ()


@command(
    "hold",
    key="h",
    turn=True,
    available=lambda fight, unit: can_act(unit),
    players=Players(instead_of="next"),
)
def hold(fight: Skirmish, table: Table, actor: Fighter) -> None:
    """End the unit's batches for the round, keeping its AP for defence."""
    _hold(fight, actor, table)
    table.touched = ()


def _hold(fight: Skirmish, unit: Fighter, table: Table) -> None:
    unit.held = True
    if table.logging:
        text = f"{unit.name} holds until next round, with {unit.ap} AP for defence."
        public = f"{unit.name} holds."
        table.say(text, tone="quiet", own=text, public=public, about=[unit], kind="routine")
    if fight.active == unit.id:
        turns.end_turn(fight, table)
