"""What TNE lends to traits."""

from tracker.engine.moments import Deed, Value, Vocabulary
from tracker.rules.shared.mapped.vocabulary import GROUND
from tracker.rules.tne.character import Level
from tracker.rules.tne.ranges import between
from tracker.rules.tne.wounds import knock_out

VOCABULARY = Vocabulary(
    values={
        "asset": Value(int, "its small arms asset now", lambda fight, unit: unit.small_arms),
        "hurt": Value(bool, "it has any wound", lambda fight, unit: bool(unit.wounds)),
        "wound": Value(str, "its worst", lambda fight, unit: str(unit.worst), [*map(str, Level)]),
        **GROUND,
    },
    facts={
        "range": Value(str, "the shot's band", None, ("short", "medium", "long", "extreme")),
        "melee": Value(bool, "it is a blow"),
        "aimed": Value(bool, "it is aimed fire"),
        "burst": Value(bool, "it is a burst"),
        "outstanding": Value(bool, "at damage: the hit was outstanding"),
        "location": Value(str, 'at damage: where, in quotes, as in "head"'),
    },
    deeds={
        "knock out": Deed(
            "it is unconscious", lambda fight, unit, table: knock_out(unit, "by a trait", table)
        )
    },
    distance=between,
)
