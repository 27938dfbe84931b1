"""A TinyDB storage that a kill, a full disk or a reader cannot catch half-written."""

import errno
import os
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from tinydb.storages import Storage

from tracker.storage.errors import Damaged, Unreadable

Tables = dict[str, dict[str, Any]]
CHECK_TABLE = "checksum"
BUSY_SECONDS = 2
# Windows will not move or replace what is open, nor open what is being replaced.
OPEN_FILES_BLOCK = sys.platform == "win32"
_BAD_FILE = (errno.EIO, errno.EISDIR, errno.ENOTDIR)
_BAD_DISK = (errno.EIO, errno.ENOSPC, errno.EDQUOT)

T = TypeVar("T")


def patiently(act: Callable[..., T], *arguments: object) -> T:
    """Wait out a watcher or a virus scanner, which Windows reports as a lack of permission."""
    deadline = time.monotonic() + BUSY_SECONDS
    while OPEN_FILES_BLOCK and time.monotonic() < deadline:
        with suppress(PermissionError):
            return act(*arguments)
        time.sleep(0.005)
    return act(*arguments)


def replace_file(path: Path, data: bytes, *, spare: Path | None = None) -> None:
    """Write a temporary file, sync it, rename it into place, and sync the folder.

    `spare` gets a copy. It is renamed first, so that it is never older than the file itself.
    """
    drafts = {each: each.with_name(f".{each.name}.tmp") for each in (spare, path) if each}
    try:
        for target, draft in drafts.items():
            with draft.open("wb") as file:
                file.write(data)
                if target is path:
                    file.flush()
                    _sync(file.fileno())
        for target, draft in drafts.items():
            patiently(draft.replace, target)
    except OSError:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    # Windows and some network file systems cannot sync a folder, and the rename has happened.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # whose fsync leaves the data in the drive's cache
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:  # not every file system has it
            if error.errno in _BAD_DISK:
                raise
    os.fsync(descriptor)


class AtomicStorage(Storage):
    """Made afresh for each read or write. `spare` is a second copy, against damage to the first."""

    def __init__(self, path: Path, *, blank: bool = False, spare: Path | None = None) -> None:
        self._path, self._blank, self._spare = path, blank, spare
        self.intact = True  # whether what was read matched its checksum

    def read(self) -> Tables | None:
        if self._blank:
            return None
        try:
            tables = msgspec.json.decode(patiently(self._path.read_bytes), type=Tables)
        except FileNotFoundError:
            raise Damaged(f"{self._path.name} is missing") from None
        except OSError as error:
            if error.errno in _BAD_FILE:
                raise Damaged(f"{self._path.name} cannot be read") from None
            raise Unreadable(f"Cannot read {self._path}: {error.strerror}.") from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            # An empty file too, which the stock storage would take for an empty database.
            raise Damaged(f"{self._path.name} is cut short or garbled") from None
        check = tables.pop(CHECK_TABLE, None)
        self.intact = check == _checksum(msgspec.json.encode(tables))
        return tables

    def write(self, data: Tables) -> None:
        body = msgspec.json.encode(data)
        whole = body[:-1] + b"," + msgspec.json.encode({CHECK_TABLE: _checksum(body)})[1:]
        replace_file(self._path, whole, spare=self._spare)


def _checksum(body: bytes) -> dict[str, Any]:
    return {"1": {"crc32": zlib.crc32(body)}}
