"""What each round brings, and what follows from every command."""

from tracker.engine.table import Table
from tracker.rules.d10.damage import wounds
from tracker.rules.d10.detection import cloaks, concealment, contacts
from tracker.rules.d10.detection.sight import in_cover
from tracker.rules.d10.detection.survey import Survey
from tracker.rules.d10.movement import melee
from tracker.rules.d10.points import ap, op
from tracker.rules.d10.state import Fighter, Sight, Skirmish
from tracker.rules.d10.turns import batches, slot_order


def start_round(fight: Skirmish, table: Table) -> None:
    units = list(fight.units.values())
    for unit in units:
        unit.held = False
        unit.attacks = unit.attack_ap = unit.melee_granted = unit.locked_ap = unit.defence_ap = 0
        if unit.preparing and unit.preparing.round < fight.round - 1:
            unit.preparing = None
        if unit.hp:
            op.regain(unit)
    for unit in fight.away.values():
        unit.ap = unit.granted = unit.locked_ap = unit.attack_ap = unit.defence_ap = 0
        unit.held = False
        op.regain(unit)
    concealment.start_round(fight, table)
    supply(fight, units, table)
    slot_order.start_round(fight, table)


def supply(fight: Skirmish, units: list[Fighter], table: Table) -> None:
    """Give these units their AP for the round."""
    melee.engage(fight, table)
    survey = Survey(fight)
    for unit in units:
        unit.granted = wounds.ap_a_round(unit)
        repaid = min(unit.granted, unit.owed_ap)
        unit.ap, unit.owed_ap = unit.granted - repaid, unit.owed_ap - repaid
        if unit.reeling:
            unit.reeling = False
            ap.lose_attack_ap(unit, fight.book.suppression.melee)
        if unit.standing:
            _supply_defence(fight, unit, survey, table)
        for name, points in unit.arriving.items() if unit.arriving else ():
            setattr(unit, name, points)
        unit.arriving, unit.locked_ap = None, min(unit.locked_ap, unit.ap)


def deal_again(fight: Skirmish) -> None:
    """Before anybody has acted, a change to the AP of a round holds for this one too."""
    for unit in fight.units.values():
        _grant_again(unit)


def _grant_again(unit: Fighter) -> None:
    granted = wounds.ap_a_round(unit)
    unit.ap, unit.granted = max(0, unit.ap + granted - unit.granted), granted
    unit.locked_ap = min(unit.locked_ap, unit.ap)


def rouse(fight: Skirmish, unit: Fighter, table: Table) -> None:
    """One that began the round hurt, and is mended before the first attack, has missed nothing."""
    if fight.roles or unit.away or not unit.hp:
        return
    if not unit.granted:
        if fight.round == 1 and unit.concealed_since is None and not unit.identified:
            unit.concealed_since = 1  # as those are who came on their feet
        supply(fight, [unit], table)
        fight.round_over = False
    elif wounds.ap_a_round(unit) > unit.granted:
        _grant_again(unit)


def reconsider_cover(fight: Skirmish, table: Table) -> None:
    """Until the first attack, defence AP follow who is there now, whoever was added first."""
    survey = Survey(fight)
    for unit in fight.units.values() if fight.round == 1 and not fight.roles else ():
        if unit.cover and unit.standing and unit.cover != _cover(unit, survey):
            if unit.cover == "cloaked":
                unit.banked_ap = max(0, unit.banked_ap - fight.book.cloak_ap)
            unit.defence_ap = 0
            _supply_defence(fight, unit, survey, table)


def _cover(unit: Fighter, survey: Survey) -> Sight:
    if not in_cover(unit) and survey.in_plain_view(unit):
        return "revealed"
    sights = survey.sights(unit)
    if sights == {"cloaked"}:
        return "cloaked"
    return "concealed" if sights & {"concealed", "dark"} else "revealed"


def _supply_defence(fight: Skirmish, unit: Fighter, survey: Survey, table: Table) -> None:
    cover = _cover(unit, survey)
    unit.cover = cover if fight.round == 1 and "defence_ap" not in (unit.arriving or ()) else None
    if cover == "cloaked":
        cloaks.bank(fight, unit)
    elif cover == "concealed":
        unit.defence_ap = concealment.cover_ap(fight, unit, table)


def settle(fight: Skirmish, table: Table) -> None:
    if table.touched is None:
        melee.engage(fight, table)
        _reconsider(fight, None, table)
    elif stirred := list(filter(_may_be_unseen, table.touched)):
        _reconsider(fight, stirred, table)
    batches.advance(fight, table)


def _may_be_unseen(unit: Fighter) -> bool:
    """One in plain view, that has no cover to lose, is as it was until somebody moves or falls."""
    return bool(unit.defence_ap or unit.trace or unit.lost) or in_cover(unit)


def _reconsider(fight: Skirmish, units: list[Fighter] | None, table: Table) -> None:
    survey = Survey(fight)
    for unit in units or fight.units.values():
        if unit.defence_ap and (not in_cover(unit) or survey.sights(unit) == {"revealed"}):
            unit.defence_ap = 0
    contacts.refresh(fight, table, units)
