"""Who holds which seat, and the secrets of the links.

One small file serves a whole campaign. It is no part of any save, so undo unseats nobody, and no
export or copy carries a secret away.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from tracker.engine.state import Record
from tracker.storage.atomic import patiently, replace_file
from tracker.storage.errors import NotSaved
from tracker.storage.save import LOCK_SECONDS


class Link(Record):
    secret: str
    side: str
    fight: str  # the id of the one that it was made for


class Claim(Record):
    """One player's hold on one unit, or their request for it."""

    player: str  # a digest of what their device keeps
    side: str
    fight: str
    unit: str  # its id in that fight. In a later one, it is found by its name.
    name: str
    accepted: bool = False
    terminal: bool = False


class Seating(Record):
    links: list[Link] = []
    claims: list[Claim] = []
    consulted: bool = False
    host: str = ""  # where the pages last were, so that the links work again after a restart
    port: int = 0


class SeatingFile:
    def __init__(self, home: Path, campaign: str) -> None:
        # An imported save may have any text for an id.
        self._path = home / "seats" / f"{campaign.encode().hex()[:64]}.json"

    def read(self) -> Seating:
        """With a file that is lost or garbled, no link works and nobody is seated."""
        try:
            return msgspec.json.decode(patiently(self._path.read_bytes), type=Seating)
        except (OSError, ValueError, msgspec.DecodeError):
            return Seating()

    @contextmanager
    def changing(self) -> Iterator[Seating]:
        from filelock import FileLock, Timeout

        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._path.with_name("lock")).acquire(LOCK_SECONDS, poll_interval=0.005):
                before = msgspec.json.encode(seating := self.read())
                yield seating
                if (after := msgspec.json.encode(seating)) != before:
                    replace_file(self._path, after)
        except Timeout:
            raise NotSaved("Not saved: another program is holding the seats.") from None
        except OSError as error:
            raise NotSaved(f"Not saved: {error.strerror}, in {self._path.parent}.") from None
