"""Snapshot: Traveller close combat by action points."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.errors import listed
from tracker.engine.meanings import Badge, Row, Section, Slot
from tracker.engine.table import Table
from tracker.rules.shared.traveller.character import Body
from tracker.rules.shared.traveller.first_aid import recover
from tracker.rules.shared.traveller.ranges import range_
from tracker.rules.shared.traveller.ruleset import TravellerRules
from tracker.rules.shared.traveller.tasks import task
from tracker.rules.shared.traveller.wounds import report_state
from tracker.rules.snapshot import panes, points
from tracker.rules.snapshot.actions import act, pay_for_door, recon, reload
from tracker.rules.snapshot.combat import PARRY, attack
from tracker.rules.snapshot.drawing import draw_costs
from tracker.rules.snapshot.facing import facing_of, fix_facings
from tracker.rules.snapshot.grenades import BLAST_ASKS, carry_on, explode, known_as, threatened
from tracker.rules.snapshot.initiative import (
    INITIATIVE,
    initiative,
    nobody_has_acted,
    roll_initiative,
)
from tracker.rules.snapshot.movement import move
from tracker.rules.snapshot.numbers import BOOK
from tracker.rules.snapshot.occupancy import check_arrivals, claim_square, come_round
from tracker.rules.snapshot.preemption import as_seen, pass_on, preempt, start_turn
from tracker.rules.snapshot.state import SnapshotFight, Trooper
from tracker.rules.snapshot.tactics import TACTICS
from tracker.rules.snapshot.tactics.veteran import seize_the_turn
from tracker.rules.snapshot.vocabulary import VOCABULARY
from tracker.rules.snapshot.waking import wake
from tracker.rules.snapshot.wound_effects import PENALTY, settle_penalty, suffer, tier_of
from tracker.space import cells
from tracker.space.squares.plan import Door

COMMANDS = (attack, move, act, reload, recon, preempt, wake, task, range_, initiative, recover)


class SnapshotRules(TravellerRules[SnapshotFight, Trooper]):
    id, title = "snapshot", "Snapshot"
    summary = "Traveller close combat: action points, pre-emption, and wounds that slow you."
    kin = ("ugm",)
    fight_type, unit_type = SnapshotFight, Trooper
    book, vocabulary = BOOK, VOCABULARY
    own_commands = COMMANDS
    tactics = TACTICS
    asks = (*BLAST_ASKS, PARRY, PENALTY, INITIATIVE)
    spendable = {"ap": points.spend_freely}
    pane_titles = ("Order", "Action points", "Wounds")

    # Units

    def complete(
        self, fight: SnapshotFight, unit: Trooper, given: Mapping[str, Any], table: Table
    ) -> None:
        if unit.initiative is None:
            roll_initiative(
                fight, unit, fight.units.values(), table, unasked=unit.side != fight.players
            )
        if "penalty" in given:
            unit.tier = tier_of(unit)
        settle_penalty(unit, table, unasked=True)
        points.refill(unit, table)
        if "ap" in given and unit.round_ap:
            unit.ap = given["ap"]
        if unit.id == next(reversed(fight.units)) and not fight.map:
            check_arrivals(fight, table)

    def adjust(self, fight: SnapshotFight, unit: Trooper, before: Trooper, table: Table) -> None:
        if unit.initiative != before.initiative:
            unit.rolled_initiative = False
        if unit.initiative is None:
            roll_initiative(fight, unit, (), table)
        if unit.penalty != before.penalty:  # the GM has given it, so it is not rolled
            unit.tier = tier_of(unit)
            if unit.lesser_penalty == before.lesser_penalty:
                unit.lesser_penalty = 0
        if unit.at != before.at and not fight.map:
            claim_square(fight, unit, table)
        points.correct(unit, before)

    def option_changed(self, fight: SnapshotFight, name: str, table: Table) -> None:
        for unit in fight.units.values():
            settle_penalty(unit, table)
        super().option_changed(fight, name, table)

    def portable(self, fight: SnapshotFight, unit: Trooper, fields: dict[str, Any]) -> None:
        super().portable(fight, unit, fields)
        if unit.rolled_initiative:
            fields.pop("initiative", None)

    def discharge(self, fight: SnapshotFight, unit: Trooper, table: Table) -> None:
        super().discharge(fight, unit, table)
        if unit.id in fight.interrupted:
            fight.interrupted.remove(unit.id)

    def rejoin(self, fight: SnapshotFight, unit: Trooper, table: Table) -> None:
        if not unit.round_ap:  # else it has had this round's
            points.refill(unit, table)
        super().rejoin(fight, unit, table)
        come_round(fight, unit, table)

    def price_to_draw(self, unit: Trooper, weapon: Any, drop: bool) -> str:
        return f"{'+'.join(map(str, draw_costs(unit, weapon, drop)))} AP"

    def pay_to_draw(
        self, fight: SnapshotFight, unit: Trooper, weapon: Any, drop: bool, table: Table
    ) -> None:
        fight.mustering = False
        self.claim_turn(fight, unit, table)
        points.spend(unit, sum(draw_costs(unit, weapon, drop)), f"Drawing the {weapon.name}", table)

    def pay_for_door(self, fight: SnapshotFight, unit: Trooper, door: Door, table: Table) -> str:
        return pay_for_door(unit, door, table)

    def health_changed(
        self, fight: SnapshotFight, unit: Trooper, before: Body, wound: int, table: Table
    ) -> None:
        report_state(unit, before, table)
        suffer(unit, wound, table)
        if before.state:
            come_round(fight, unit, table)
        if not wound and fight.round == 1 and nobody_has_acted(fight) and points.make_up(unit):
            self.reorder(fight)
            fight.active = None  # the turn goes to whoever is first now

    # Rounds and turns

    def rank(self, fight: SnapshotFight) -> list[str]:
        sign = -1 if fight.options.order == "highest-first" else 1

        def precedence(unit: Trooper) -> tuple[bool, int, int]:  # one with no turn is listed last
            return not unit.round_ap, sign * unit.round_ap, unit.full.DEX

        return [unit.id for unit in sorted(fight.units.values(), key=precedence)]

    def start_round(self, fight: SnapshotFight, table: Table) -> None:
        if fight.round > 1:  # the first round's AP come with enlisting
            rolled: list[Trooper] = []
            for unit in fight.away.values():
                unit.ap = unit.round_ap = 0
            for unit in fight.units.values():
                unit.knockdown = max(0, unit.knockdown - 1)
                unit.round_damage, unit.tried_waking = 0, False
                if fight.options.initiative == "each-round" and unit.conscious:
                    roll_initiative(fight, unit, rolled, table)
                    rolled.append(unit)
                points.refill(unit, table)
        super().start_round(fight, table)

    def end_round(self, fight: SnapshotFight, table: Table) -> None:
        fight.interrupted = []
        explode(fight, table)

    def claim_turn(self, fight: SnapshotFight, unit: Trooper, table: Table) -> None:
        if fight.map:
            fix_facings(fight)
        super().claim_turn(fight, unit, table)

    def can_act(self, fight: SnapshotFight, unit: Trooper) -> bool:
        return unit.ap > 0

    def begin_turn(self, fight: SnapshotFight, unit: Trooper, table: Table) -> None:
        start_turn(fight, unit, table)

    def settle(self, fight: SnapshotFight, table: Table) -> None:
        pass_on(fight, table)
        super().settle(fight, table)
        if fight.grenades:
            carry_on(fight, table)
        seize_the_turn(fight, table)

    # The board

    def order(self, fight: SnapshotFight, side: str | None) -> Sequence[Slot]:
        slots = super().order(fight, side)
        return slots if side is None else as_seen(fight, slots, side)

    def slot_note(self, fight: SnapshotFight, unit: Trooper, turn: int, side: str | None) -> str:
        waits = side is None and unit.id in fight.interrupted
        return "waits" if waits else super().slot_note(fight, unit, turn, side)

    def situation(self, fight: SnapshotFight, side: str | None) -> Sequence[str]:
        return [f"{fight.round * fight.book.round_seconds} s"]

    def notices(self, fight: SnapshotFight, side: str | None) -> Sequence[Badge]:
        known = [each for each in fight.grenades if known_as(fight, each, side)]
        if fight.map and known[1:] and all(each.at for each in known):  # lines are scarce there
            return [Badge("grenade", "bad", f"grenades at {listed(e.at for e in known)}")]
        return [Badge("grenade", "bad", known_as(fight, each, side)) for each in known]

    def dangers(self, fight: SnapshotFight, side: str | None) -> list[str]:
        return [each.at for each in fight.grenades if each.at and known_as(fight, each, side)]

    def facings(self, fight: SnapshotFight) -> dict[str, str]:
        return {unit.id: facing_of(fight, unit) for unit in fight.units.values() if unit.conscious}

    def row(self, fight: SnapshotFight, unit: Trooper, side: str | None) -> Row:
        row = panes.row(unit)
        if fight.grenades and fight.map and side in (None, unit.side) and unit.conscious:
            exposed = cells.holds(threatened(fight, side), unit.square)
            return row._replace(badges=[Badge("", "bad", "in blast")] * exposed + [*row.badges])
        return row

    def signs(self, fight: SnapshotFight, unit: Trooper, side: str) -> Sequence[Badge]:
        return panes.badges(unit, figures=False)

    def sheet(self, fight: SnapshotFight, unit: Trooper, side: str | None) -> Sequence[Section]:
        return [panes.points_section(unit), *super().sheet(fight, unit, side)]

    def faults(self, fight: SnapshotFight) -> Iterator[str]:
        yield from super().faults(fight)
        if fight.interrupted and fight.active in (None, *fight.interrupted):
            yield "an interrupted turn is waiting for nobody"
        for unit in fight.units.values():
            if unit.ap and (unit.knockdown or not unit.conscious):
                yield f"{unit.name} has AP while down"
            if unit.conscious and unit.tier != tier_of(unit):
                yield f"{unit.name}'s wound penalty is for another tier"


RULES = SnapshotRules()
