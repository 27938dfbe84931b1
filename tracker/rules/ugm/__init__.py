"""Classic Traveller, with the Universal Game Mechanic for tasks."""

from collections.abc import Iterator, Sequence

from tracker.engine.meanings import Badge, Row
from tracker.engine.table import Table
from tracker.rules.shared.traveller.character import Body
from tracker.rules.shared.traveller.first_aid import recover
from tracker.rules.shared.traveller.ranges import range_
from tracker.rules.shared.traveller.ruleset import TravellerRules
from tracker.rules.shared.traveller.sheet import stat_pools, state_badges
from tracker.rules.shared.traveller.tasks import task
from tracker.rules.shared.traveller.vocabulary import VOCABULARY
from tracker.rules.shared.traveller.wounds import report_state
from tracker.rules.ugm.actions import attack, move, recon
from tracker.rules.ugm.state import BOOK, Traveller, UgmFight
from tracker.rules.ugm.tactics import TACTICS

COMMANDS = (attack, move, recon, task, range_, recover)


class UgmRules(TravellerRules[UgmFight, Traveller]):
    id, title = "ugm", "UGM"
    summary = "Classic Traveller: 2D for 8+, simultaneous rounds, wounds to characteristics."
    fight_type, unit_type = UgmFight, Traveller
    book, vocabulary = BOOK, VOCABULARY
    own_commands = COMMANDS
    tactics = TACTICS
    pane_titles = ("Order", "Characteristics", "Wounds")

    def rank(self, fight: UgmFight) -> list[str]:
        return list(fight.units)

    def standing(self, fight: UgmFight, unit: Traveller) -> bool:
        return unit.conscious or fight.has_last_act(unit)

    def health_changed(
        self, fight: UgmFight, unit: Traveller, before: Body, wound: int, table: Table
    ) -> None:
        if unit.conscious:
            unit.falling = False
        elif not (before.state or fight.round_over or unit.away):
            unit.falling = True
        report_state(unit, before, table, ", but still acts this round" * fight.has_last_act(unit))

    def end_round(self, fight: UgmFight, table: Table) -> None:
        for unit in fight.units.values():
            unit.falling = False

    def slot_note(self, fight: UgmFight, unit: Traveller, turn: int, side: str | None) -> str:
        if not unit.conscious and fight.has_last_act(unit):
            return "last act"
        return super().slot_note(fight, unit, turn, side)

    def situation(self, fight: UgmFight, side: str | None) -> Sequence[str]:
        return [f"{fight.round * fight.book.round_seconds} s"]

    def row(self, fight: UgmFight, unit: Traveller, side: str | None) -> Row:
        stats, badges = stat_pools(unit), state_badges(unit)
        if not badges:
            hurt = Badge("hurt", "warn", f"{sum(unit.lost)} of {sum(unit.full)} lost")
            badges = [hurt if unit.hurt else Badge("", "quiet", "unhurt")]
        return Row(stats, [pool._replace(shape="unlisted") for pool in stats], badges)

    def signs(self, fight: UgmFight, unit: Traveller, side: str) -> Sequence[Badge]:
        return state_badges(unit) or ([Badge("hurt", "warn")] if unit.hurt else [])

    def faults(self, fight: UgmFight) -> Iterator[str]:
        yield from super().faults(fight)
        if fight.active and not self.standing(fight, fight.units[fight.active]):
            yield "a unit that fell in an earlier round is active"


RULES = UgmRules()
