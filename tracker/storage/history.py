"""Undo and redo: two stacks of commands, whose cost does not grow with the fight's length."""

import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tracker.storage.changes import apply, revert
from tracker.storage.documents import (
    FORMAT,
    Head,
    SavedCommand,
    Segment,
    Stack,
    read_document,
    write_document,
)
from tracker.storage.errors import Damaged

SEGMENT_SIZE = 25
_SEGMENT_NAME = re.compile(r"(?:done|undone)-([0-9]+)-[0-9a-f]+\.json")


def depth_of(name: str | None) -> int:
    """The depth of a segment's last command, which its name holds."""
    match = _SEGMENT_NAME.fullmatch(name or "")
    return int(match[1]) if match else 0


def abandons_segments(old: Head, new: Head) -> bool:
    pairs = (old.done, new.done), (old.undone, new.undone)
    return any(depth_of(now.sealed) < depth_of(before.sealed) for before, now in pairs)


class History:
    """Each method returns a new head, and has written any segment that the new head names."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def record(self, head: Head, command: SavedCommand, state: dict[str, object]) -> Head:
        done = self.push(head, "done", command)
        return replace(head, state=state, done=done, undone=Stack(), pending=[])

    def undo(self, head: Head) -> tuple[Head, SavedCommand]:
        done, command = self._pop(head.done)
        state, undone = revert(head.state, command.changes), self.push(head, "undone", command)
        return replace(head, state=state, done=done, undone=undone, pending=[], dropped=[]), command

    def redo(self, head: Head) -> tuple[Head, SavedCommand]:
        undone, command = self._pop(head.undone)
        state, done = apply(head.state, command.changes), self.push(head, "done", command)
        return replace(head, state=state, done=done, undone=undone, pending=[], dropped=[]), command

    def newest_first(self, stack: Stack) -> Iterator[tuple[int, SavedCommand]]:
        """Commands with their depth, from 1. A segment is read only when it is reached."""
        while True:
            yield from zip(range(stack.depth, 0, -1), reversed(stack.top), strict=False)
            if stack.sealed is None:
                return
            stack = self.read(stack.sealed).stack

    def surviving(self, stack: Stack) -> Iterator[tuple[int, SavedCommand | Damaged]]:
        """As `newest_first`, but a damaged segment gives its error, and the older ones follow."""
        while True:
            yield from zip(range(stack.depth, 0, -1), reversed(stack.top), strict=False)
            if stack.sealed is None:
                return
            try:
                stack = self.read(stack.sealed).stack
            except Damaged as damage:
                depth = stack.depth - len(stack.top)
                yield depth, damage
                older = [name for name in self.names("done") if depth_of(name) < depth]
                stack = Stack(depth_of(older[-1]), older[-1]) if older else Stack()

    def names(self, which: str) -> list[str]:
        """One stack's segments as they lie on the disk, oldest first."""
        found = (path.name for path in self.folder.glob(f"{which}-*.json"))
        return sorted(filter(depth_of, found), key=depth_of)

    def sweep(self, head: Head) -> None:
        """Once `head` is saved, remove what it no longer names, and drafts left by a kill."""
        with suppress(OSError):
            litter = [path.name for path in self.folder.glob(".*.tmp")]
            for which, last in (("done", head.done.sealed), ("undone", head.undone.sealed)):
                names, depth = self.names(which), depth_of(last)
                litter += [name for name in names if name != last and depth_of(name) >= depth]
            for name in litter:
                (self.folder / name).unlink()

    def read(self, name: str) -> Segment:
        return read_document(self.folder / Path(name).name, Segment)

    def push(self, head: Head, which: str, command: SavedCommand) -> Stack:
        stack: Stack = getattr(head, which)
        stack = Stack(stack.depth + 1, stack.sealed, [*stack.top, command])
        # The opening is sealed at once: recovery can then always get back at least that far.
        opening = which == "done" and stack.depth == 1
        return self._seal(head, which, stack) if opening or stack.top[SEGMENT_SIZE:] else stack

    def _seal(self, head: Head, which: str, stack: Stack) -> Stack:
        old, kept = stack.top[:SEGMENT_SIZE], stack.top[SEGMENT_SIZE:]
        sealed = Stack(stack.depth - len(kept), stack.sealed, old)
        # Named by content, so undoing and redoing across a seal makes no second copy.
        digest = blake2b(msgspec.json.encode(sealed), digest_size=6).hexdigest()
        name = f"{which}-{sealed.depth:06}-{digest}.json"
        self.folder.mkdir(exist_ok=True)
        write_document(self.folder / name, Segment(FORMAT, head.id, head.name, head.rules, sealed))
        return Stack(stack.depth, name, kept)

    def _pop(self, stack: Stack) -> tuple[Stack, SavedCommand]:
        if not stack.top and stack.sealed:
            stack = self.read(stack.sealed).stack
        return Stack(stack.depth - 1, stack.sealed, stack.top[:-1]), stack.top[-1]
