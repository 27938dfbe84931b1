"""A value that follows from a few of a unit's fields is worked out once for each way they stand."""

from operator import attrgetter
from typing import Any

from msgspec.msgpack import Encoder

from tracker.effects.scope import DiceText
from tracker.engine.moments import Value
from tracker.rules.written.outline.state import Combat, Fighter

_MOST = 1_024  # answers, for one value
_UNCHANGING = (int, bool, str, DiceText, tuple)  # a unit, a weapon or a table is one fight's own
_UNASKED = object()
_as_key = Encoder().encode  # lists and tables have no hash


def remembered(value: Value) -> Value:
    if not (work_out := value.get) or value.rests_on is None or value.kind not in _UNCHANGING:
        return value
    fields = attrgetter(*value.rests_on) if value.rests_on else bool
    answers: dict[tuple[str, bytes], Any] = {}

    def get(fight: Combat, unit: Fighter) -> Any:
        key = fight.amendments, _as_key(fields(unit))
        if (answer := answers.get(key, _UNASKED)) is _UNASKED:
            if len(answers) >= _MOST:
                answers.clear()
            answer = answers[key] = work_out(fight, unit)
        return answer

    return value._replace(get=get)
