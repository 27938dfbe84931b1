"""The save format: a head that is replaced at each save, and segments that never change."""

import os
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from tinydb import TinyDB

from tracker.engine.order import Order
from tracker.engine.state import Event, Record
from tracker.storage.atomic import AtomicStorage
from tracker.storage.changes import Change
from tracker.storage.errors import Damaged, TooNew
from tracker.storage.migrations import MIGRATIONS

FORMAT = 2


class SavedCommand(Record):
    """One whole command: its log lines and what it changed. The first holds the opening state."""

    events: list[Event]
    changes: list[Change]
    order: Order | None = None  # with the dice that fell, so that the GM can give it again

    @property
    def summary(self) -> str:
        lines = [event.text.strip() for event in self.events if event.text]
        if lines[2:] and self.order and self.order.verb == "auto":
            return f"auto, all from '{lines[0]}' to '{lines[-1]}'"
        return " ".join(lines[:2]) or "a command that logged nothing"


class Stack(Record):
    """Commands, oldest first: a chain of sealed segments, and then the few that are not sealed."""

    depth: int = 0
    sealed: str | None = None
    top: list[SavedCommand] = []


class Document(Record):
    format: int
    id: str  # the fight's, which a rename keeps and a copy does not
    name: str
    rules: str


def new_id() -> str:
    return os.urandom(8).hex()


class Segment(Document):
    stack: Stack  # as it stood when sealed, so it names the segment before it


class Head(Document):
    sequence: int  # goes up at every save
    state: dict[str, Any]
    done: Stack
    undone: Stack = msgspec.field(default_factory=Stack)
    pending: list[Order] = []  # a half-entered command, as it stood at each step
    dropped: list[Order] = []  # the same of one that was dropped with dice in it
    last_id: int = 0  # the highest number that a unit has had, which undo does not take back
    recovery: str = ""  # what the latest recovery found, for programs that were open at the time


D = TypeVar("D", bound=Document)


def read_document(path: Path, kind: type[D]) -> D:
    with TinyDB(path, storage=AtomicStorage) as database:
        try:
            found = database.table(_table(kind)).get(doc_id=1)
        except (TypeError, ValueError):
            found = None
        intact = isinstance(database.storage, AtomicStorage) and database.storage.intact
    if not isinstance(found, dict):
        raise Damaged(f"{path.name} holds no {_table(kind)}")
    # Before the checksum: a later version may check its files differently.
    if isinstance(version := found.get("format"), int) and version > FORMAT:
        raise TooNew(
            f"This encounter was saved in format {version}, and this tracker reads format "
            f"{FORMAT}. Upgrade the tracker to open it. Nothing was changed."
        )
    if not intact:
        raise Damaged(f"{path.name} does not match its checksum")
    while (version := found.get("format")) != FORMAT:
        if not isinstance(version, int) or version not in MIGRATIONS:
            raise Damaged(f"{path.name} is in no known format")
        found = {**MIGRATIONS[version](found), "format": version + 1}
    try:
        return msgspec.convert(found, kind)
    except msgspec.ValidationError as error:
        raise Damaged(f"{path.name} is garbled: {error}") from None


def write_document(path: Path, document: Document, spare: Path | None = None) -> None:
    with TinyDB(path, storage=AtomicStorage, blank=True, spare=spare) as database:
        database.table(_table(type(document))).insert(msgspec.structs.asdict(document))


def _table(kind: type[Document]) -> str:
    return kind.__name__.lower()
