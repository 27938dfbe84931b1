"""What every request must pass, and what every answer carries."""

import socket
import time
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tracker.web import limits

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # the secret is in the address
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
_ENCODED = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]


class Guard:
    def __init__(self, app: ASGIApp, host: str) -> None:
        own = socket.gethostname().lower()
        self._app, self._names = app, {"localhost", host.lower(), own, f"{own}.local"}
        self._owed: dict[str, float] = {}  # by address: when its requests so far are paid off

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_ENCODED]
            await send(message)

        headers, app = Headers(scope=scope), self._app
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._within_rate((scope.get("client") or ("",))[0]):
            app = PlainTextResponse("Too many requests.", 429, {"retry-after": "1"})
        elif not _is_ours(host, self._names):
            app = PlainTextResponse("Open the link by its address, as the GM gave it.", 403)
        elif origin not in (None, f"http://{host}", f"https://{host}"):
            app = PlainTextResponse("No other site may use these pages.", 403)
        await app(scope, receive, with_headers)

    def _within_rate(self, address: str) -> bool:
        now = time.monotonic()
        if address not in self._owed:
            self._owed = {each: due for each, due in self._owed.items() if due > now}
        due = max(self._owed.get(address, now), now) + 1 / limits.REQUESTS_A_SECOND
        if allowed := due - now <= limits.BURST / limits.REQUESTS_A_SECOND:
            self._owed[address] = due
        return allowed


def _is_ours(host: str, names: Collection[str]) -> bool:
    """Another site can point a name of its own at this machine, but not a bare address.

    Any port will do, since a tunnel may have another.
    """
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return "@" not in host and (name in names or bool(ip_address(name)))
    except ValueError:
        return False
