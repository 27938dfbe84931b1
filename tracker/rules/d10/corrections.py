"""What the GM's `set` can change beyond plain fields, and what follows from a change."""

from tracker.engine.errors import Malformed
from tracker.engine.fields import parse_inline
from tracker.engine.naming import find_unit
from tracker.engine.ruleset import Setting
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word, read_bool, read_int
from tracker.engine.tree.short.pieces import is_number
from tracker.rules.d10 import crew
from tracker.rules.d10.captivity import surrender
from tracker.rules.d10.damage import wounds
from tracker.rules.d10.detection import concealment, hiding
from tracker.rules.d10.gear import read_pools
from tracker.rules.d10.points import op
from tracker.rules.d10.position import fog, placing
from tracker.rules.d10.roster import check_skills
from tracker.rules.d10.state import Fighter, Preparing, Skirmish
from tracker.rules.d10.turns import batches, slot_order


def _op(fight: Skirmish, unit: Fighter, text: str, table: Table) -> None:
    tree = parse_inline(text)
    if not (isinstance(tree, str) and is_number(tree)):
        unit.op = read_pools(tree)
    elif (more := read_int(text, "op", 0) - op.total(unit)) > 0:
        op.gain(unit, more)
        for pool in unit.op:
            pool.full = max(pool.full, pool.points)
    else:
        op.lose(unit, -more)


def _defence_ap(fight: Skirmish, unit: Fighter, text: str, table: Table) -> None:
    """Points beyond its concealment AP are banked, so that they last whoever sees it."""
    points = read_int(text, "defence_ap", 0)
    unit.defence_ap = min(unit.defence_ap, points)
    unit.banked_ap = points - unit.defence_ap


def _suppressed(fight: Skirmish, unit: Fighter, text: str, table: Table) -> None:
    if read_bool(text, "suppressed"):
        unit.suppressed_until = max(unit.suppressed_until, fight.round)
    else:
        unit.suppressed_until, unit.locked_ap, unit.reeling = 0, 0, False


def _concealed(fight: Skirmish, unit: Fighter, text: str, table: Table) -> None:
    if read_bool(text, "concealed"):
        hiding.conceal(fight, unit)
    else:
        unit.concealed_since = None


def _dark(fight: Skirmish, unit: Fighter, text: str, table: Table) -> None:
    if read_bool(text, "dark"):
        unit.concealed_since, unit.exposures = fight.round - fight.book.rounds_to_go_dark, []
    elif unit.concealed_since is not None:
        unit.concealed_since = fight.round + 1


def _preparing(fight: Skirmish, unit: Fighter, text: str, table: Table) -> None:
    action = match_word("preparing", text, ["attack", "move", "no"])
    unit.preparing = None if action == "no" else Preparing(action, unit.granted, fight.round)


def _captor(fight: Skirmish, unit: Fighter, text: str) -> Fighter | None:
    if fold(text) in ("no", "none", "false", "off"):
        return None
    captor = find_unit(fight, text)
    if captor is unit or captor.side == (unit.own_side or unit.side):
        raise Malformed(f"Name the enemy that holds {unit.name}, or say no.")
    return captor


def _prisoner(fight: Skirmish, unit: Fighter, text: str, table: Table) -> None:
    if captor := _captor(fight, unit, text):
        surrender.capture(fight, unit, captor)
    else:
        surrender.release(fight, unit)


def _pressed(fight: Skirmish, unit: Fighter, text: str, table: Table) -> None:
    if captor := _captor(fight, unit, text):
        surrender.conscript(fight, unit, captor)
    else:
        surrender.release(fight, unit)


def _slot(fight: Skirmish, unit: Fighter, text: str, table: Table) -> None:
    slot_order.put_in_slot(fight, unit, slot_order.numbered(fight, read_int(text, "slot", 1)))


def _role(fight: Skirmish, unit: Fighter, text: str, table: Table) -> None:
    slot_order.put_in_slot(
        fight, unit, slot_order.ROLES.index(match_word("role", text, slot_order.ROLES))
    )


SETTINGS = {
    "op": Setting("its OP in all, or its pools: 2, Armour 3 defence, Vest 0/2", _op),
    "defence_ap": Setting("its defence AP in all", _defence_ap),
    "suppressed": Setting("yes, for this round; or no, which also unlocks its AP", _suppressed),
    "concealed": Setting("yes or no, for every enemy", _concealed),
    "dark": Setting("yes or no, for every enemy", _dark),
    "preparing": Setting("attack or move, with a round's AP paid; or no", _preparing),
    "prisoner": Setting("its captor, or no", _prisoner, afield=True),
    "pressed": Setting("the captor that it fights for, or no", _pressed, afield=True),
    "slot": Setting(
        "its place in this round's order: it swaps with whoever is there", _slot, afield=True
    ),
    "role": Setting("initiator or responder", _role, afield=True),
    "aboard": Setting("the vessel that it is crew of, or none", crew.set_aboard),
}


def corrected(fight: Skirmish, unit: Fighter, before: Fighter) -> None:
    check_skills(unit)
    if unit.max_hp != before.max_hp:
        unit.max_hp = max(1, unit.max_hp)
        unit.hp = min(unit.hp, unit.max_hp)
    unit.max_hp = max(unit.max_hp, unit.hp)
    if before.hp and not unit.hp:
        wounds.fall(fight, unit)
    unit.locked_ap = min(unit.locked_ap, unit.ap)
    if unit.aboard and unit.op != before.op:
        crew.embark(unit, fight.everyone[unit.aboard])
    if unit.at != before.at:
        placing.step_to(fight, unit, placing.read_hex(fight, unit.at))
        if fight.fresh_map:
            fog.look_again(fight)
    if unit.identified != before.identified:
        unit.concealed_since = None if unit.identified else fight.round + 1
    if unit.cloaked != before.cloaked:
        unit.came_cloaked = unit.cloaked
        if unit.cloaked:
            concealment.close_exposures(fight, unit)
    if unit.side != before.side and unit.custody == before.custody:
        unit.own_side = ""
        surrender.release(fight, unit)
        slot_order.change_sides(fight, unit)
    if not unit.away and batches.can_act(unit) and not batches.can_act(before):
        fight.round_over = False  # it was over only because nobody could act
