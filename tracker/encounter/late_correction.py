"""After a late correction: the commands that were undone to reach it, to be given again.

Redo cannot bring them back, since they were saved as changes to another state. So each is run
afresh, with the dice that fell for it.
"""

from typing import Any, NamedTuple

from tracker.engine.errors import Malformed
from tracker.engine.naming import REFERENCE, named_exactly
from tracker.engine.order import Order
from tracker.engine.questions import reference
from tracker.engine.state import AnyFight
from tracker.storage.changes import apply
from tracker.storage.documents import SavedCommand

MOST = 50
_PATIENCE = 10  # other commands, after which the offer is stale


class Offer(NamedTuple):
    summary: str
    order: Order
    units: dict[str, Any]  # as they were saved when it was first given
    last_id: int  # as it was displaced
    mistake: bool  # the correction took its place

    def order_for(self, fight: AnyFight) -> Order:
        """A unit whose arrival was undone is the one that has since come under its name."""

        def successor(old: str) -> str:
            if old[1:] in fight.units or old[1:] not in self.units:
                return old
            name = self.units[old[1:]]["name"]
            if (unit := named_exactly(fight, name)) is None or unit.serial <= self.last_id:
                raise Malformed(f"{name} is not in the fight now, so that was not given again.")
            return reference(unit)

        return self.order.reworded(lambda text: REFERENCE.sub(lambda m: successor(m[0]), text))


class LateCorrection:
    def __init__(self) -> None:
        self._offers: list[Offer] = []  # the next first
        self._depth = 0  # the commands done when the offer was last touched
        self._begun = False

    def offers(self, depth: int) -> list[Offer]:
        return self._offers if depth - self._depth <= _PATIENCE else []

    def displace(
        self, undone: list[SavedCommand], state: dict[str, Any], last_id: int, depth: int
    ) -> None:
        """The `depth`th command has taken the place of these, which began from `state`."""
        offers: list[Offer] = []
        for each in undone:
            if each.order:
                units = state.get("units", {})
                offers.append(Offer(each.summary, each.order, units, last_id, not offers))
            state = apply(state, each.changes)
        # The rest of an earlier offer stands only if this corrects what was given again from it.
        rest = self._offers if self._begun and depth <= self._depth else []
        self._offers, self._depth, self._begun = (offers + rest)[:MOST], depth, False

    def take(self, depth: int) -> Offer:
        """The next, which will be the `depth`th command if it is given."""
        self._depth, self._begun = depth, True
        return self._offers.pop(0)
