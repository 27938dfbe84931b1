"""One fight, and the pages that are following it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from hmac import compare_digest

import msgspec

from tracker.crashes import contained
from tracker.encounter import Encounter
from tracker.encounter.seats import Seats
from tracker.engine.errors import Refusal
from tracker.players.page_data import seat_data, side_data
from tracker.players.seat import Seat
from tracker.players.side_view import SideView

HEARTBEAT = 10  # seconds. A page that misses two knows that its link is dead.


class Room:
    """It has an encounter of its own, and hears of the GM's commands as any program would."""

    def __init__(self, encounter: Encounter) -> None:
        self.on_change: Callable[[], object] = lambda: None
        self.on_refusal: Callable[[str], object] = lambda reason: None  # that sends one to the GM
        self.closed = False
        self._changed = asyncio.Event()
        self.turn_to(encounter)

    def turn_to(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self._renew(Seats(encounter))

    def look(self) -> None:
        """Pass on whatever has changed. A save that cannot be read leaves the pages as they are."""
        with suppress(Refusal):
            self.encounter.refresh()
        self.encounter.notice = ""  # the GM's own screen says it
        seats = Seats(self.encounter)
        if self.encounter.head is not self._head or seats.seating != self.seats.seating:
            self._renew(seats)
            self.on_change()

    def close(self) -> None:
        self.closed = True
        self._changed.set()

    def _renew(self, seats: Seats) -> None:
        self.seats, self._head = seats, self.encounter.head
        self._views: dict[str, SideView] = {}
        self._shared: dict[str, msgspec.Raw] = {}
        self._changed.set()
        self._changed = asyncio.Event()

    def side_for(self, secret: str) -> str | None:
        given, links = secret.encode(errors="replace"), self.seats.links.items()
        return next((side for each, side in links if compare_digest(each.encode(), given)), None)

    def seat(self, side: str, player: str) -> Seat:
        if side not in self._views:
            self._views[side] = SideView(self.encounter, side)
        return Seat(self._views[side], self.seats, player)

    def page(self, side: str, player: str) -> bytes:
        with contained():
            seat = self.seat(side, player)
            if side not in self._shared:
                self._shared[side] = msgspec.Raw(msgspec.json.encode(side_data(seat.view)))
            return msgspec.json.encode({"fight": self._shared[side], "seat": seat_data(seat)})

    async def events(self, secret: str, player: str) -> AsyncIterator[bytes]:
        """The whole page each time, so that a slow phone skips to the latest and queues nothing.

        What the side cannot see sends nothing, and does not move the heartbeat.
        """
        sent, beat = b"", time.monotonic() + HEARTBEAT
        while not self.closed and (side := self.side_for(secret)) is not None:
            changed, page = self._changed, sent
            with suppress(Refusal):
                page = self.page(side, player)
            if page != sent:
                yield b"data: " + (sent := page) + b"\n\n"
            try:
                await asyncio.wait_for(changed.wait(), beat - time.monotonic())
            except TimeoutError:
                beat = time.monotonic() + HEARTBEAT
                yield b":\n\n"
