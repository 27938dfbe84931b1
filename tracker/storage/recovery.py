"""Finding the last good command when the head is damaged."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.storage.changes import apply
from tracker.storage.documents import FORMAT, Head, Stack, read_document
from tracker.storage.errors import Damaged
from tracker.storage.history import History, depth_of


class Salvage(NamedTuple):
    head: Head
    wreckage: list[Path]  # to be set aside before anything is written


def salvage(
    damage: Damaged, head_file: Path, spare_file: Path, history: History, remembered: Head | None
) -> Salvage:
    """The best of the spare, an open program's own copy, and the history. Writes nothing."""
    try:
        spare = read_document(spare_file, Head)
    except Damaged as also:
        found = f"{damage}, and {also}"
    else:
        story = f"Recovered with nothing lost: {damage}, so its spare was used."
        return Salvage(replace(spare, recovery=story), [head_file])

    names = history.names("done")
    if remembered and depth_of(remembered.done.sealed) >= max(map(depth_of, names), default=0):
        head, loss = remembered, "anything later from another terminal is lost"
    elif replayed := _replay(history, names):
        head, loss = replayed, "anything later is lost"
        if remembered:  # a copy's older segments have its original's id
            head = replace(head, id=remembered.id, last_id=remembered.last_id)
    else:
        raise Damaged(
            f"This encounter cannot be recovered: {found}, and the start of its history is gone. "
            f"Its files are untouched, in {head_file.parent}"
        )
    reached = head.done.depth - 1
    where = f"command {reached}, in round {head.state.get('round', 0)}" if reached else "the start"
    beyond = [name for name in names if depth_of(name) > depth_of(head.done.sealed)]
    return Salvage(
        replace(head, recovery=f"Recovered to {where}; {loss}: {found}."),
        [head_file, spare_file, *(history.folder / name for name in beyond)],
    )


def _replay(history: History, names: list[str]) -> Head | None:
    """The head at the end of the longest unbroken chain of segments."""
    reached: dict[str | None, dict[str, Any]] = {None: {}}
    head = None
    for name in names:
        with suppress(Damaged):
            segment = history.read(name)
            if segment.stack.sealed not in reached:
                continue
            state = reached[segment.stack.sealed]
            for command in segment.stack.top:
                state = apply(state, command.changes)
            reached[name] = state
            done = Stack(segment.stack.depth, name)
            head = Head(FORMAT, segment.id, segment.name, segment.rules, 0, state, done)
    return head


def set_aside(files: Iterable[Path], folder: Path) -> None:
    """Move damaged files into `folder`, under names that overwrite none from an earlier time."""
    for file in filter(Path.exists, files):
        folder.mkdir(exist_ok=True)
        names = (folder / f"{number}-{file.name}" for number in count(1))
        file.rename(next(name for name in names if not name.exists()))
