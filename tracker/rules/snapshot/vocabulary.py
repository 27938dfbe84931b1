"""What Snapshot lends to traits."""

from dataclasses import replace

from tracker.engine.moments import Deed, Value
from tracker.rules.shared.traveller import vocabulary as traveller
from tracker.rules.snapshot.wound_effects import knock_down

_MODES = ("snap", "aimed", "snap-burst", "aimed-burst", "hand", "lunge", "swing", "hurl")
_SHARED = traveller.VOCABULARY

VOCABULARY = replace(
    _SHARED,
    values={
        **_SHARED.values,
        "knocked_down": Value(bool, "it has no AP for now", lambda fight, unit: unit.knockdown > 0),
    },
    facts={**(_SHARED.facts or {}), "mode": Value(str, "the attack's mode", None, _MODES)},
    deeds={
        "knock down": Deed(
            "as heavy damage does", lambda fight, unit, table: knock_down(unit, "", table)
        )
    },
)
