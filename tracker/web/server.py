"""Serving the pages, in whatever event loop the caller has."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tracker.encounter import Encounter
from tracker.encounter.seats import Seats
from tracker.players.following import Follower
from tracker.storage.save import Save
from tracker.web import addresses, limits
from tracker.web.guard import Guard
from tracker.web.room import Room
from tracker.web.routes import application

_POLL_SECONDS = 0.1


class Server:
    """It listens from the moment that it is made, and answers while `run` runs."""

    def __init__(self, encounter: Encounter, host: str, port: int | None = None) -> None:
        self.room, self.host = Room(_own_copy(encounter)), host
        last_port = self.room.seats.seating.port
        self._socket = addresses.listen(host, port, last_port)
        self.port: int = self._socket.getsockname()[1]
        self.moved = port is None and last_port not in (0, self.port)  # so old links are dead
        self._origin = addresses.origin(host, self.port)
        Seats(encounter).remember_address(host, self.port)

    def link(self, side: str) -> str:
        secret = Seats(self.room.encounter).link_for(side)
        self.room.look()
        return f"{self._origin}/{secret}/"

    def turn_to(self, encounter: Encounter) -> None:
        self.room.turn_to(_own_copy(encounter))

    def stop(self) -> None:
        self.room.close()

    async def run(self, follower: Follower | None = None) -> None:
        """Until it is stopped or cancelled. With a follower, it goes on to the next fight."""
        config = uvicorn.Config(
            Guard(application(self.room), self.host),
            http=_Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",  # the terminal is the GM's screen
            access_log=False,
            proxy_headers=False,
            server_header=False,
            h11_max_incomplete_event_size=limits.HEAD_BYTES,
        )
        server = _Quiet(config)
        serving = asyncio.create_task(server.serve([self._socket]))
        try:
            while not (self.room.closed or serving.done()):
                await asyncio.sleep(_POLL_SECONDS)
                if later := follower and follower.after(self.room.encounter):
                    self.room.turn_to(later)
                self.room.look()
        finally:
            self.room.close()
            server.should_exit = True
            for connection in list(server.server_state.connections):
                connection.transport.abort()
            await serving
            self._socket.close()


def _own_copy(encounter: Encounter) -> Encounter:
    return Encounter(Save(encounter.save.folder), interactive=True)


class _Quiet(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """They stay the app's."""
        yield


class _Connection(H11Protocol):
    """uvicorn would keep any number of connections, and a silent one for ever."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > limits.CONNECTIONS:
            transport.abort()
        else:
            self._idle_at: object = None
            self.loop.call_later(limits.PATIENCE, self._drop_if_idle)

    def _drop_if_idle(self) -> None:
        """Idle is no request begun since the last look, and none being answered."""
        busy = self.cycle and not self.cycle.response_complete and not self.transport.is_closing()
        if self not in self.connections:
            return
        if busy or self.cycle is not self._idle_at:
            self._idle_at = self.cycle
            self.loop.call_later(limits.PATIENCE, self._drop_if_idle)
        else:
            self.transport.abort()
