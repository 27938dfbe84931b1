"""The pages served on loopback from a thread, and a client that is no browser."""

import asyncio
import json
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

from tests.terminal.driver import PATIENCE
from tracker.web.server import Server


class Served:
    def __init__(self, gm):
        self.gm, self.server = gm, Server(gm, "127.0.0.1", 0)
        self.links = {side: self.server.link(side) for side in gm.fight.sides}
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_until_complete, args=[self.server.run()])
        self._thread.start()

    def close(self):
        self._loop.call_soon_threadsafe(self.server.stop)
        self._thread.join()
        self._loop.close()


class Client:
    def __init__(self, link, token="a token of some length"):
        parts = urlsplit(link)
        self.address, self.path, self.token = (parts.hostname, parts.port), parts.path, token

    def request(self, name="", body=None, path=None, **headers):
        connection = HTTPConnection(*self.address, timeout=PATIENCE)
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        headers = {"X-Player": self.token, "Connection": "close", **headers}
        connection.request("POST" if data else "GET", path or self.path + name, data, headers)
        return connection.getresponse()

    def post(self, name, **body):
        with self.request(name, body) as response:
            return json.load(response)


def next_event(stream):
    """Its bytes, which for a heartbeat are a colon. None once the stream has ended."""
    line = stream.readline()
    return line.strip() if line and stream.readline() else None


def next_page(stream):
    while (event := next_event(stream)) == b":":
        pass
    return event and json.loads(event.removeprefix(b"data: "))
