"""What follows from a few of a unit's fields is worked out once for each way that they stand."""

from collections.abc import Callable, Collection, Hashable
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.msgpack import Encoder

from tracker.effects.scope import DiceText
from tracker.engine.moments import Value
from tracker.rules.written.outline.state import Combat, Fighter

T = TypeVar("T")
_UNCHANGING = (int, bool, str, DiceText, tuple)  # a unit, a weapon or a table is one fight's own
_as_key = Encoder().encode  # lists and tables have no hash
_UNASKED = object()


class _Answers(dict[Hashable, T]):
    """When it is full, it starts again."""

    def __init__(self, most: int = 1_024) -> None:
        self._most = most

    def keep(self, key: Hashable, answer: T) -> T:
        if len(self) >= self._most:
            self.clear()
        self[key] = answer
        return answer


def _reader(attributes: Collection[str]) -> Callable[[Fighter], object]:
    return attrgetter(*attributes) if attributes else bool


def remembered(value: Value) -> Value:
    if not (work_out := value.get) or value.rests_on is None or value.kind not in _UNCHANGING:
        return value
    fields, answers = _reader(value.rests_on), _Answers[Any]()

    def get(fight: Combat, unit: Fighter) -> Any:
        answer = answers.get(key := (fight.amendments, _as_key(fields(unit))), _UNASKED)
        return answers.keep(key, work_out(fight, unit)) if answer is _UNASKED else answer

    return value._replace(get=get)


def latest(work_out: Callable[[Combat], T], fields: Collection[str]) -> Callable[[Combat], T]:
    """For what follows from the world rules and these fields of every unit, and seldom changes."""
    read, answers = _reader(fields), _Answers[T](most=1)

    def get(fight: Combat) -> T:
        key = _as_key([fight.amendments, fight.options, *map(read, fight.units.values())])
        return answers.get(key) or answers.keep(key, work_out(fight))

    return get
