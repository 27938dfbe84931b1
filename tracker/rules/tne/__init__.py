"""Traveller: The New Era firefights, with Joel Lovell's house rules."""

from collections.abc import Iterator, Mapping
from typing import Any

from tracker.engine.meanings import Badge, Fate, Row, Section
from tracker.engine.table import Table
from tracker.rules.shared.mapped.ruleset import MappedRules
from tracker.rules.tne import corrections, display, positions, ranges, recon, recovery, tasks
from tracker.rules.tne.actions import end_action, report
from tracker.rules.tne.character import Character
from tracker.rules.tne.combat import fire, indirect, melee, zones
from tracker.rules.tne.combat.hits import WOUND_ASKS, suffer
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tables import BOOK
from tracker.rules.tne.tactics import TACTICS
from tracker.rules.tne.vocabulary import VOCABULARY


def _acts_at(unit: Character) -> list[int]:
    """The initiative of each of its actions this round."""
    first = max(0, unit.initiative - unit.slowed)
    return [first, first // 2] if first >= unit.book.second_action_from else [first]


class TneRules(MappedRules[Firefight, Character]):
    id, title = "tne", "TNE"
    summary = "Traveller: The New Era firefights, with Lovell's house rules."
    fight_type, unit_type = Firefight, Character
    book, vocabulary = BOOK, VOCABULARY
    own_commands = (
        fire.attack,
        fire.fire,
        positions.aim,
        positions.move,
        fire.suppress,
        zones.expose,
        recovery.wake,
        recovery.stabilise,
        tasks.task,
        melee.strike,
        positions.range_,
        positions.stance,
        recon.recon,
        indirect.indirect,
    )
    tactics = TACTICS
    wound_asks = WOUND_ASKS
    settings = corrections.SETTINGS

    # Units

    def enlist(
        self, fight: Firefight, unit: Character, given: Mapping[str, Any], table: Table
    ) -> None:
        corrections.complete(unit, given)
        super().enlist(fight, unit, given, table)

    def corrected(self, fight: Firefight, unit: Character, before: Character, table: Table) -> None:
        corrections.follow_correction(unit, before)
        super().corrected(fight, unit, before, table)

    def option_changed(self, fight: Firefight, name: str, table: Table) -> None:
        for unit in fight.everyone.values():
            corrections.check_wounds(unit)
        super().option_changed(fight, name, table)

    def discharge(self, fight: Firefight, unit: Character, table: Table) -> None:
        if not unit.away or unit.id in fight.away:  # it is being removed, and not going away
            ranges.forget(fight, unit)
        super().discharge(fight, unit, table)

    def copy_range(
        self,
        before: Firefight,
        old: tuple[Character, Character],
        fight: Firefight,
        new: tuple[Character, Character],
    ) -> None:
        if (metres := ranges.between(before, *old)) is not None:
            ranges.remember(fight, *new, metres)

    def portable(self, fight: Firefight, unit: Character, fields: dict[str, Any]) -> None:
        corrections.spell_out(unit, fields)

    def damage(self, fight: Firefight, unit: Character, amount: int, table: Table) -> None:
        report(table, unit, f"{unit.name} takes {amount} damage.")
        suffer(fight, unit, amount, table)

    def heal(self, fight: Firefight, unit: Character, amount: int, table: Table) -> None:
        recovery.heal(unit, amount, table)

    def recuperate(self, fight: Firefight, unit: Character, minutes: int, table: Table) -> None:
        if minutes:
            recovery.rest_up(unit, minutes, table)

    def pay_to_draw(
        self, fight: Firefight, unit: Character, weapon: Any, drop: bool, table: Table
    ) -> None:
        unit.aiming = False

    def pay_to_reload(self, fight: Firefight, unit: Character, table: Table) -> None:
        end_action(fight, unit, table)

    def standing(self, fight: Firefight, unit: Character) -> bool:
        return unit.standing

    def fate(self, fight: Firefight, unit: Character) -> Fate:
        return "" if unit.standing else "dead" if unit.dead else "down"

    # Turns

    def rank(self, fight: Firefight) -> list[str]:
        slots = [(at, unit) for unit in fight.units.values() for at in _acts_at(unit)]
        return [unit.id for _, unit in sorted(slots, key=lambda slot: (-slot[0], -slot[1].agl))]

    def start_round(self, fight: Firefight, table: Table) -> None:
        # As with `rounds=1`, only now: the round's last burst or move may still expose someone.
        fight.zones = []
        for unit in fight.units.values():
            unit.slowed = unit.initiative_lost
        super().start_round(fight, table)

    def end_round(self, fight: Firefight, table: Table) -> None:
        recovery.bleed(fight, table)

    def begin_turn(self, fight: Firefight, unit: Character, table: Table) -> None:
        super().begin_turn(fight, unit, table)
        unit.speed = 0
        if unit.flinching:
            unit.flinching = False
            table.announce(f"{unit.name} loses this action to the scratch.", unit, tone="warn")
            end_action(fight, unit, table)

    def pass_turn(self, fight: Firefight, table: Table) -> None:
        if fight.active:
            fight.units[fight.active].aiming = False
        super().pass_turn(fight, table)

    # The board

    def slot_note(self, fight: Firefight, unit: Character, turn: int, side: str | None) -> str:
        if unit.dead or not (side in (None, unit.side) or unit.open):
            return ""
        at = _acts_at(unit)[turn]
        if turn:
            return f"again {at}"
        return f"init {at}" if at == unit.initiative_now else f"init {at}→{unit.initiative_now}"

    def row(self, fight: Firefight, unit: Character, side: str | None) -> Row:
        return display.row(unit)

    def signs(self, fight: Firefight, unit: Character, side: str) -> list[Badge]:
        return list(display.badges(unit, known=False))

    def sheet(self, fight: Firefight, unit: Character, side: str | None) -> list[Section]:
        return display.sheet(unit)

    def situation(self, fight: Firefight, side: str | None) -> list[str]:
        return [f"{fight.round * fight.book.round_seconds} s"]

    def notices(self, fight: Firefight, side: str | None) -> list[Badge]:
        return zones.notices(fight, side)

    def dangers(self, fight: Firefight, side: str | None) -> set[str]:
        return zones.squares(fight, side)

    def faults(self, fight: Firefight) -> Iterator[str]:
        yield from super().faults(fight)
        for unit in fight.units.values():
            if unit.dead and unit.bleeding:
                yield f"{unit.name} is dead and still bleeding"
            if not all(unit.wounds.values()) or not set(unit.wounds) <= set(unit.locations):
                yield f"{unit.name} has an empty wound, or one at a location that it lacks"
        if fight.active and not fight.units[fight.active].standing:
            yield "the active unit cannot act"
        if sorted(fight.order) != sorted(self.rank(fight)):
            yield "the order does not give each unit its actions"
        if any(zone.volley.dice < 1 for zone in fight.zones):
            yield "a danger zone has no dice"


RULES = TneRules()
