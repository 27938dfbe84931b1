"""What both Traveller games lend to traits."""

from functools import partial

from tracker.engine.moments import Value, Vocabulary
from tracker.engine.text import fold
from tracker.rules.shared.mapped.vocabulary import GROUND, metres_apart
from tracker.rules.shared.traveller.character import AnyTravellerFight, Character
from tracker.rules.shared.traveller.notation import STATS
from tracker.rules.shared.traveller.weapons import BANDS


def _stat(name: str, fight: AnyTravellerFight, unit: Character) -> int:
    return unit.stat(name)


def _protection(fight: AnyTravellerFight, unit: Character) -> int:
    if unit.armour.isascii() and unit.armour.isdigit():
        return int(unit.armour[:6])
    return next(
        (n for name, n in fight.book.protection.items() if fold(name) == fold(unit.armour)), 0
    )


VOCABULARY = Vocabulary(
    values={
        **{name.lower(): Value(int, f"{name} now", partial(_stat, name)) for name in STATS},
        "hurt": Value(bool, "a stat is below its full", lambda fight, unit: unit.hurt),
        "lost": Value(
            int, "the points that its stats have lost", lambda fight, unit: sum(unit.lost)
        ),
        "unconscious": Value(bool, "a stat is at 0", lambda fight, unit: not unit.conscious),
        "protection": Value(
            int, "its armour, if that is a number, or by that world rule", _protection
        ),
        **GROUND,
    },
    facts={
        "range": Value(str, "the attack's band, if it has one", None, BANDS),
        "melee": Value(bool, "it is with a blade or a fist"),
    },
    distance=metres_apart,
)
