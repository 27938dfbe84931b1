"""The few addresses that there are. Each begins with a side's secret."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from tracker.crashes import contained
from tracker.encounter.seats import Seats
from tracker.engine.errors import Malformed, Refusal
from tracker.players.taps import CANNOT, Declined, Tap, carry_out
from tracker.web import limits
from tracker.web.room import Room

T = TypeVar("T")
_FILES = Path(__file__).with_name("page")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_NO_LINK = "This link does not work, or no longer does. Ask the GM for the new one."
_SHORTEST_TOKEN = 16


class Visitor(NamedTuple):
    side: str
    player: str  # empty for one that only watches


class Wish(msgspec.Struct, forbid_unknown_fields=True):
    unit: str  # a key, or nothing to give up the seat


class Pointed(msgspec.Struct, forbid_unknown_fields=True):
    at: tuple[int, int]


def application(room: Room) -> Starlette:
    pages = _Pages(room)
    routes = [
        Route("/{secret}/events", pages.events),
        Route("/{secret}/tap", pages.posted(Tap, pages.tap), methods=["POST"]),
        Route("/{secret}/seat", pages.posted(Wish, pages.ask), methods=["POST"]),
        Route("/{secret}/preview", pages.posted(Pointed, pages.preview), methods=["POST"]),
        Route("/{secret}/", pages.file),
        Route("/{secret}/{name}", pages.file),
    ]
    return Starlette(routes=routes)


class _Pages:
    def __init__(self, room: Room) -> None:
        self._room, self._streams = room, set[object]()
        self._files = {each.name: each for each in _FILES.iterdir() if each.suffix in _TYPES}

    def _visitor(self, request: Request) -> Visitor:
        if (side := self._room.side_for(request.path_params["secret"])) is None:
            raise HTTPException(404, _NO_LINK)
        token = request.headers.get("x-player", "").encode()
        return Visitor(side, sha256(token).hexdigest() if len(token) >= _SHORTEST_TOKEN else "")

    async def file(self, request: Request) -> Response:
        self._visitor(request)
        if (path := self._files.get(request.path_params.get("name", "index.html"))) is None:
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    async def events(self, request: Request) -> Response:
        player = self._visitor(request).player
        if len(self._streams) >= limits.STREAMS:
            raise HTTPException(503, "Too many pages are open.")
        events = self._room.events(request.path_params["secret"], player)
        return _Stream(events, self._streams)

    def posted(
        self, kind: type[T], act: Callable[[Visitor, T], object]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            self._visitor(request)
            body = await _read(request, kind)
            self._room.look()
            if not (visitor := self._visitor(request)).player:  # the link may have just changed
                raise HTTPException(400, "This page has no player's token.")
            try:
                with contained():
                    status, answer = 200, act(visitor, body) or {}
            except Refusal as refusal:
                fit = isinstance(refusal, Declined | Malformed)
                status, answer = 409, {"refused": str(refusal) if fit else CANNOT}
            self._room.look()
            return Response(msgspec.json.encode(answer), status, media_type="application/json")

        return endpoint

    def tap(self, visitor: Visitor, tap: Tap) -> None:
        try:
            carry_out(self._room.encounter, *visitor, tap)
        except Declined as declined:
            if declined.for_the_gm:
                self._room.on_refusal(declined.for_the_gm)
            raise

    def ask(self, visitor: Visitor, wish: Wish) -> None:
        seat = self._room.seat(*visitor)
        own = {it.key: it.id for it in seat.board.units.values() if seat.view.owns(it.id)}
        seats = Seats(self._room.encounter)
        if not wish.unit:
            seats.leave(visitor.player)
        elif wish.unit in own:
            seats.ask_for(visitor.player, seat.view.fight.everyone[own[wish.unit]])
        else:
            raise Declined("Nobody on this side goes by that.")

    def preview(self, visitor: Visitor, pointed: Pointed) -> object:
        question = self._room.seat(*visitor).question
        if not (question and question.pointing):
            raise Declined("No place is being asked for.")
        pointing = question.pointing
        return {"text": pointing.preview(pointed.at), "trace": list(pointing.trace(pointed.at))}


async def _read(request: Request, kind: type[T]) -> T:
    body = b""
    try:
        async with asyncio.timeout(limits.PATIENCE):
            async for chunk in request.stream():
                if len(body := body + chunk) > limits.BODY_BYTES:
                    raise HTTPException(413, "That is too long.", {"connection": "close"})
        return msgspec.json.decode(body, type=kind)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, headers={"connection": "close"}) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise HTTPException(400, "That is not understood.") from None


class _Stream(StreamingResponse):
    """It counts itself among the open ones, and ends if its phone stops reading."""

    def __init__(self, events: AsyncIterator[bytes], streams: set[object]) -> None:
        super().__init__(events, media_type="text/event-stream")
        self._streams = streams

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def in_time(message: Message) -> None:
            await asyncio.wait_for(send(message), limits.PATIENCE)

        self._streams.add(self)
        try:
            with suppress(TimeoutError, ClientDisconnect):
                await super().__call__(scope, receive, in_time)
        finally:
            self._streams.discard(self)
