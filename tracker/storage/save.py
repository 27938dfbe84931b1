"""One encounter's folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from tracker.storage import atomic
from tracker.storage.documents import Head, read_document, write_document
from tracker.storage.errors import Damaged, NotSaved, Unreadable
from tracker.storage.history import History
from tracker.storage.recovery import salvage, set_aside

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOCK_SECONDS = 10
_GONE = "This encounter has been renamed or deleted."
_CHECKSUM_BYTES = 16


class Stamp(NamedTuple):
    inode: int
    modified: int  # in nanoseconds
    size: int
    checksum: bytes  # inodes are reused, and two saves may fall in one tick of the clock


class Save:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.head_file = folder / "head.json"
        self.spare_file = folder / "spare.json"
        self.history = History(folder / "history")
        self.damaged_folder = folder / "damaged"
        self.wreckage: list[Path] = []  # what the latest `read` had to do without
        self._lock: BaseFileLock | None = None  # kept, since making one is slower than taking it

    def read(self, remembered: Head | None = None) -> Head:
        """The last good head. Writes nothing, and needs no lock: a head is only replaced whole.

        `remembered` is the caller's own copy, for when the disk has no better.
        """
        try:
            head, self.wreckage = read_document(self.head_file, Head), []
        except Damaged as damage:
            if not self.folder.is_dir():
                raise Unreadable(_GONE) from None
            head, self.wreckage = salvage(
                damage, self.head_file, self.spare_file, self.history, remembered
            )
        return head

    def write(self, head: Head) -> Head:
        """Call only while `locked`, with a head that follows from the latest on the disk."""
        atomic.patiently(set_aside, self.wreckage, self.damaged_folder)
        self.wreckage = []
        head = replace(head, sequence=head.sequence + 1)
        write_document(self.head_file, head, self.spare_file)
        return head

    def stamp(self) -> Stamp | None:
        """Differs after any save, and is cheap enough to poll."""
        try:
            with self.head_file.open("rb", buffering=0) as file:
                status = os.fstat(file.fileno())
                file.seek(max(0, status.st_size - _CHECKSUM_BYTES))
                return Stamp(status.st_ino, status.st_mtime_ns, status.st_size, file.readall())
        except OSError:
            return None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held for one save and never for a whole run, or a stalled login would block the next."""
        from filelock import FileLock, Timeout  # slow to import, and readers never need it

        lock_file = self.folder / "lock"
        if self._lock is None or self._lock.is_locked:  # a held one would let its own thread by
            self._lock = FileLock(lock_file)
        try:
            if not self.folder.is_dir():
                raise NotSaved(_GONE)
            inode = self.folder.stat().st_ino
            with self._lock.acquire(LOCK_SECONDS, poll_interval=0.005):
                if self.folder.is_dir() and self.folder.stat().st_ino == inode:
                    yield
                    return
            self._unmake(lock_file)  # only now, or Windows would keep the open file
            raise NotSaved(_GONE)
        except Timeout:
            raise NotSaved("Not saved: another program is holding this encounter.") from None
        except OSError as error:
            raise self._not_saved(error) from None

    def move(self, target: Path) -> "Save":
        """Between two saves, and never onto another encounter."""
        with self.locked():
            target.parent.mkdir(parents=True, exist_ok=True)
            if not atomic.OPEN_FILES_BLOCK:
                return Save(self.folder.rename(target))
        # Our own lock would stop the move. So does any writer's, which is all that it was for.
        try:
            return Save(atomic.patiently(self.folder.rename, target))
        except OSError as error:
            raise self._not_saved(error) from None

    def _not_saved(self, error: OSError) -> NotSaved:
        reason = error.strerror or error
        return NotSaved(f"Not saved: {reason}, in {self.folder}. Nothing changed.")

    def _unmake(self, lock_file: Path) -> None:
        """Waiting for the lock of a folder that is moved away makes the folder again."""
        with suppress(OSError):
            if set(self.folder.iterdir()) <= {lock_file}:
                lock_file.unlink(missing_ok=True)
                self.folder.rmdir()
