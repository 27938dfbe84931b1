"""A UGM fight."""

from typing import Annotated

from tracker.engine.book import Book, figure
from tracker.engine.fields import Field
from tracker.rules.shared.traveller.character import Character, TravellerFight
from tracker.rules.shared.traveller.numbers import TravellerNumbers


class Numbers(TravellerNumbers):
    move: Annotated[int, figure("the metres of a move, on a map", 1)]


BOOK = Book(Numbers, "ugm/traveller", "ugm/numbers")


class Traveller(Character, kw_only=True):
    falling: Annotated[bool, Field("just downed, so it still has its last act", "moment")] = False

    @property
    def book(self) -> Numbers:
        return BOOK.amended(self.amendments)


class UgmFight(TravellerFight[Traveller], kw_only=True):
    @property
    def book(self) -> Numbers:
        return BOOK.amended(self.amendments)

    def has_last_act(self, unit: Traveller) -> bool:
        """The round is simultaneous: a unit that falls in it still takes its action."""
        return unit.falling and not self.round_over and unit.id not in self.taken
