"""A whole encounter as one JSON file, for another machine: a head with no history sealed away."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.engine.errors import Malformed
from tracker.engine.state import Event
from tracker.engine.text import clean, read_name
from tracker.storage.by_name import Saves
from tracker.storage.changes import apply, diff, revert
from tracker.storage.documents import FORMAT, Head, SavedCommand, Stack, new_id
from tracker.storage.errors import TooNew
from tracker.storage.migrations import MIGRATIONS
from tracker.storage.save import Save

BUNDLE_BYTES = 100_000_000  # five times what 10,000 commands take at 2 KB each
_MARK = "tracker_encounter"
_START = re.compile(rf'\s*\{{\s*"{_MARK}"')
# In JSON as msgspec writes it, only control characters have these escapes.
_CONTROL = re.compile(r"\\[ubfr]|[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Bundle(NamedTuple):
    head: Head

    def states(self) -> Iterator[dict[str, Any]]:
        """The present state, and then every one that undo or redo can reach."""
        done, undone = self.head.done.top[1:], self.head.undone.top
        yield self.head.state
        for commands, step, back in (done, revert, apply), (undone, apply, revert):
            state = self.head.state
            for command in reversed(commands):
                state, before = step(state, command.changes), state
                if back(state, command.changes) != before:
                    raise ValueError("its history does not lead to its state")
                yield state

    def save_as(self, name: str, saves: Saves) -> Save:
        def fill(save: Save) -> None:
            head = replace(
                self.head, id=new_id(), name=read_name(name), done=Stack(), undone=Stack()
            )
            for command in self.head.done.top:
                head = replace(head, done=save.history.push(head, "done", command))
            for command in self.head.undone.top:
                head = replace(head, undone=save.history.push(head, "undone", command))
            save.write(head)

        return saves.build(name, fill)


def pack(save: Save, head: Head) -> str:
    """If some history is damaged, the commands before the gap go as a log, and cannot be undone."""
    done, log = _unbroken(save, head.done)
    if log:
        state = head.state
        for command in reversed(done):
            state = revert(state, command.changes)
        done.insert(0, SavedCommand(log, diff({}, state)))
    undone, _ = _unbroken(save, head.undone)
    whole = replace(head, id="", sequence=0, recovery="", done=_stack(done), undone=_stack(undone))
    return msgspec.json.encode({_MARK: whole}).decode() + "\n"


def _unbroken(save: Save, stack: Stack) -> tuple[list[SavedCommand], list[Event]]:
    """The commands since the latest damage, and the log lines from before. Both oldest first."""
    commands: list[SavedCommand] = []
    log: list[Event] = []
    for _, command in save.history.surviving(stack):
        if not isinstance(command, SavedCommand):
            log.append(Event(f"Some of the log is lost here: {command}.", tone="bad"))
        elif log:
            log += reversed(command.events)
        else:
            commands.append(command)
    return commands[::-1], log[::-1]


def _stack(commands: list[SavedCommand]) -> Stack:
    return Stack(len(commands), None, commands)


def is_bundle(text: str) -> bool:
    return bool(_START.match(text))


def unpack(text: str) -> Bundle:
    """Checks its shape. Whether it fits its rule set is for the caller to see."""
    try:
        found = msgspec.json.decode(text, type=dict[str, dict[str, Any]])[_MARK]
        head = msgspec.convert(_up_to_date(found), Head)
        head = _with_clean_orders(head)
        written = msgspec.json.encode(replace(head, pending=[], dropped=[])).decode()
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(error) from None
    if _CONTROL.search(written.replace("\\\\", "")):
        raise damaged("it holds control characters")
    if not head.done.top or any(each != _stack(each.top) for each in (head.done, head.undone)):
        raise damaged("some of its history is missing")
    return Bundle(head)


def _with_clean_orders(head: Head) -> Head:
    """Format 1 kept an order as it came, with whatever an imported file had in it."""

    def cleaned(stack: Stack) -> Stack:
        top = [replace(each, order=each.order and each.order.cleaned()) for each in stack.top]
        return replace(stack, top=top)

    pending, dropped = (
        [each.cleaned() for each in steps] for steps in (head.pending, head.dropped)
    )
    done, undone = cleaned(head.done), cleaned(head.undone)
    return replace(head, done=done, undone=undone, pending=pending, dropped=dropped)


def _up_to_date(found: dict[str, Any]) -> dict[str, Any]:
    while (version := found.get("format")) != FORMAT:
        if isinstance(version, int) and version > FORMAT:
            raise TooNew(
                f"This encounter was exported in format {version}, and this tracker reads format "
                f"{FORMAT}. Upgrade the tracker to open it."
            )
        if not isinstance(version, int) or version not in MIGRATIONS:
            raise damaged("it is in no known format")
        found = {**MIGRATIONS[version](found), "format": version + 1}
    return found


def damaged(reason: object) -> Malformed:
    why = clean(str(reason))[:200]
    return Malformed(f"This encounter file is cut short or garbled ({why}). Export it again.")
