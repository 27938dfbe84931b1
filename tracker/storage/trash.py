"""Deleted encounters: whole folders, moved aside and marked with the time."""

import time
from pathlib import Path
from typing import NamedTuple

from tracker.storage.atomic import sync_folder
from tracker.storage.save import Save


class Discard(NamedTuple):
    when: float
    name: str  # of its folder, before it was deleted
    folder: Path


class Trash:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def put(self, save: Save) -> None:
        save.move(self.folder / f"{save.folder.name}.{time.time_ns()}")
        sync_folder(self.folder)
        sync_folder(save.folder.parent)

    def contents(self) -> list[Discard]:
        """Latest first."""
        found = []
        for folder in self.folder.glob("[!.]*/"):
            name, _, stamp = folder.name.rpartition(".")
            if name and stamp.isdecimal() and len(stamp) < 20:
                found.append(Discard(int(stamp) / 1e9, name, folder))
        return sorted(found, reverse=True)
