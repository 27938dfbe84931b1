"""World rules for a game whose initiative is rolled: how often, and for how many at once."""

from collections.abc import Iterable
from typing import Annotated, Literal, Protocol

from tracker.engine.fields import Field
from tracker.engine.naming import stem_of

When = Annotated[Literal["once", "each-round"], Field("when it is rolled")]
Grouping = Literal["no", "copies", "side"]
Together = Annotated[Grouping, Field("one roll for all copies of a unit, or for a whole side")]


class Roller(Protocol):
    name: str
    side: str
    initiative: int | None
    rolled_initiative: bool


def group_roll(grouping: Grouping, unit: Roller, rolled: Iterable[Roller]) -> int | None:
    """The initiative that one of `rolled` has rolled for this unit's group, if one has."""
    for each in () if grouping == "no" else rolled:
        fellow = each is not unit and each.rolled_initiative and each.side == unit.side
        if fellow and (grouping == "side" or stem_of(each.name) == stem_of(unit.name)):
            return each.initiative
    return None
