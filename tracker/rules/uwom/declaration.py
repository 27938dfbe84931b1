"""An attack as it is declared, and what follows from that before any die is rolled."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker.engine import moments
from tracker.engine.moments import PLAIN, Attempt, Rolled
from tracker.engine.table import Table
from tracker.rules.uwom import damage
from tracker.rules.uwom.specials import fated
from tracker.rules.uwom.state import Figure, Melee
from tracker.rules.uwom.tables import Special
from tracker.rules.uwom.to_hit import D20, Percentile


@dataclass
class Attack:
    fight: Melee
    actor: Figure
    target: Figure
    friend: Figure  # who gets its helpful results
    band: Sequence[Figure] = ()  # the followers who strike with it
    dm: int = 0
    focus: int = 0
    critical: bool = False
    attempt: Attempt = PLAIN

    def begun(self, table: Table) -> "Attack":
        actor = self.actor
        self.attempt = moments.attack(
            table, actor, self.target, actor.wielded, melee=actor.reach == 1
        )
        return self

    def rolled(self, roll: D20 | Percentile, face: int) -> Rolled:
        return Rolled(fated(self.target, roll.hits(face))[0], face, roll.margin(face))

    @property
    def modifiers(self) -> list[tuple[int, str]]:
        stumble = self.fight.book.off_balance if self.actor.off_balance else 0
        terms = [(self.dm, "DM"), (self.focus, "focus"), (stumble, "off balance")]
        if self.actor.weapons and (weapon := self.actor.wielded):
            terms.append((weapon.bonus, weapon.name))
        return [*terms, *self.actor.modifiers, *self.attempt.terms]

    def to_hit(self) -> D20 | Percentile:
        kind = D20 if self.fight.options.mode == "d20" else Percentile
        return kind(self.fight, self.actor, self.target, self.modifiers)

    def throws(self, special: Special | None) -> list[damage.Throw]:
        blue = special is not None and special.colour == "blue"
        return damage.throws(self.actor, self.band, blue, self.critical)


def outcome_of(hit: bool) -> str:
    return "hit" if hit else "miss"
