"""D10: one die for hit and damage, points that buy or absorb, and who can see whom.

Each folder is a chapter of the rules. Start at `combat/attack.py`.
"""

from typing import Any

from tracker.engine.meanings import Fate, HexMap
from tracker.engine.ruleset import RuleSet
from tracker.engine.table import Table
from tracker.rules.d10 import (
    corrections,
    crew,
    invariants,
    old_saves,
    roster,
    rounds,
    skills,
    tactics,
)
from tracker.rules.d10.captivity import prisoners, surrender
from tracker.rules.d10.combat import attack
from tracker.rules.d10.damage import lines, losses, wounds
from tracker.rules.d10.detection import cloaks, concealment, hiding, recon, sight, transmission
from tracker.rules.d10.display import map_pane, panes, sheet
from tracker.rules.d10.movement import move, set_range
from tracker.rules.d10.numbers import BOOK
from tracker.rules.d10.points import ap, op
from tracker.rules.d10.position import fog, placing, ranges, redrawing
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.rules.d10.turns import batches
from tracker.rules.d10.vocabulary import VOCABULARY


class D10Rules(RuleSet[Skirmish, Fighter]):
    id, title = "d10", "D10"
    summary = "One d10 for hit and damage, with batches, suppression and concealment."
    fight_type, unit_type = Skirmish, Fighter
    book, vocabulary = BOOK, VOCABULARY
    own_commands = (
        attack.attack,
        move.move,
        batches.hold,
        recon.recon,
        hiding.hide,
        cloaks.cloak,
        transmission.transmit,
        prisoners.press,
        skills.check,
        op.pool_,
        lines.lines,
        set_range.range_,
        surrender.surrender,
        prisoners.execute,
        crew.board,
        batches.pick,
        redrawing.map_,
    )
    tactics = tactics.TACTICS
    asks = (concealment.COVER,)
    wound_asks = (losses.GUARD,)
    spendable = {"ap": ap.spend_freely, "op": op.spend_freely}
    settings = corrections.SETTINGS
    pane_titles = ("Batch order", "Pools", "Wounds and suppression")

    enlist = staticmethod(roster.enlist)
    discharge = staticmethod(roster.discharge)
    rejoin = staticmethod(roster.rejoin)
    portable = staticmethod(roster.portable)
    recuperate = staticmethod(roster.recuperate)
    restore = staticmethod(roster.restore)
    rest = staticmethod(roster.rest)
    start_round = staticmethod(rounds.start_round)
    pass_turn = staticmethod(batches.pass_turn)
    settle = staticmethod(rounds.settle)
    choosing = staticmethod(panes.choosing)
    due = staticmethod(batches.due)
    order = staticmethod(panes.order)
    row = staticmethod(panes.row)
    signs = staticmethod(panes.signs)
    sheet = staticmethod(sheet.sheet)
    situation = staticmethod(panes.situation)
    faults = staticmethod(invariants.faults)

    def read_state(self, state: dict[str, Any]) -> Skirmish:
        fight = super().read_state(state)
        if fight.map and "last_id" not in state:
            old_saves.renumber(fight)
        return fight

    def corrected(self, fight: Skirmish, unit: Fighter, before: Fighter, table: Table) -> None:
        corrections.corrected(fight, unit, before)
        if unit.hp > before.hp and unit.ap == before.ap:
            rounds.rouse(fight, unit, table)

    def copy_range(
        self,
        before: Skirmish,
        old: tuple[Fighter, Fighter],
        fight: Skirmish,
        new: tuple[Fighter, Fighter],
    ) -> None:
        placing.correct(fight, *new, ranges.distance(before, *old))

    def claim_turn(self, fight: Skirmish, unit: Fighter, table: Table) -> None:
        fight.fresh_map = False
        batches.claim(fight, unit, table)

    def anyone_may_act(self, fight: Skirmish) -> bool:
        return not (fight.roles or fight.round_over)

    def option_changed(self, fight: Skirmish, name: str, table: Table) -> None:
        if name == "offing":
            fog.look_again(fight)
        elif name == "ap_per_round" and fight.mustering:
            rounds.deal_again(fight)

    def pay_to_reload(self, fight: Skirmish, unit: Fighter, table: Table) -> None:
        ap.pay(fight, unit, "reload", fight.book.cost["reload"], table)
        batches.end_batch(fight, unit, table)

    def damage(self, fight: Skirmish, unit: Fighter, amount: int, table: Table) -> None:
        wounds.damage(fight, unit, amount, table, lead="")

    def heal(self, fight: Skirmish, unit: Fighter, amount: int, table: Table) -> None:
        wounds.heal(unit, amount, table)
        rounds.rouse(fight, unit, table)

    def standing(self, fight: Skirmish, unit: Fighter) -> bool:
        return unit.standing

    def fate(self, fight: Skirmish, unit: Fighter) -> Fate:
        return "" if unit.standing else "captured" if unit.hp else "down"

    def allegiance(self, unit: Fighter) -> str:
        return unit.own_side or unit.side

    def sees(self, fight: Skirmish, side: str, unit: Fighter) -> bool:
        return sight.sees(side, unit)

    def knows_of(self, fight: Skirmish, side: str, unit: Fighter) -> bool:
        return sight.knows_of(side, unit)

    def forget(self, fight: Skirmish, side: str) -> None:
        fight.briefed = [each for each in fight.briefed if each != side]
        fight.explored.pop(side, None)
        fog.look_again(fight)

    def map(self, fight: Skirmish, side: str | None) -> HexMap | None:
        return map_pane.hex_map(fight, side) if fight.map else None


RULES = D10Rules()
