"""What the shell's arguments name: a saved encounter, a file or sample, or standard input."""

import os
import sys
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from tracker.cli.output import warn
from tracker.encounter import Encounter
from tracker.engine.errors import Malformed, nearest, quoted
from tracker.engine.naming import find_viewer, stem_of
from tracker.files.reading import STANDARD_INPUT
from tracker.files.shipped import Sample, find_sample, samples
from tracker.storage.by_name import Saves


def open_encounter(name: str, side: str | None = None) -> tuple[Encounter, str | None]:
    """For the GM, or for a side, which changes nothing and hears nothing of a recovery."""
    encounter = Encounter(Saves().find(name), read_only=side is not None)
    if side is not None:
        return encounter, find_viewer(encounter.fight, side)
    pass_on_notice(encounter)
    return encounter, None


def open_to_play(name: str) -> Encounter:
    """A saved encounter, or else a new one from the file or sample of that name."""
    saves, path = Saves(), Path(name)
    is_file = path.is_file() and bool(path.suffix or path.parent.parts)
    if not is_file and saves.has(name):
        return Encounter(saves.find(name), interactive=True)
    from tracker.files.opening import open_file

    if path.is_file() or path.suffix in (".yaml", ".yml", ".json"):
        save = open_file(path, saves)
    elif sample := find_sample(name):
        save = open_file(sample.path, saves, name)  # so that the same words resume it
    else:
        save = saves.find(name)  # which names the nearest
    encounter = Encounter(save, interactive=True)
    if (earlier := stem_of(encounter.name)) != encounter.name and saves.has(earlier):
        # After a dropped link, the same shell line must not look like a lost fight.
        encounter.notice = f"This is a new fight, {encounter.name}. {earlier} is still saved."
    return encounter


def pass_on_notice(encounter: Encounter) -> None:
    warn([encounter.notice])
    encounter.notice = ""


def scenario_path(source: str) -> Path:
    if path := find_scenario(source):
        return path
    if Path(source).suffix or os.path.lexists(source):
        return Path(source)  # reading it will say what is wrong
    raise Malformed(no_scenario(source))


def battlefield(source: str) -> Path | Sample | Encounter:
    """A file, or else a sample, or else a prepared encounter."""
    if (path := find_scenario(source)) is None and Saves().has(source):
        return Encounter(Saves().find(source), read_only=True)
    sample = find_sample(source)
    return sample if sample and sample.path == path else scenario_path(source)


def find_scenario(source: str) -> Path | None:
    """A file comes before a sample of the same name."""
    path = STANDARD_INPUT if source == "-" else Path(source)
    if path is STANDARD_INPUT or (os.path.lexists(path) and not path.is_dir()):
        return path
    sample = find_sample(source)
    return sample.path if sample else None


def no_scenario(source: str) -> str:
    close = nearest(source, (each.id for each in samples()))
    advice = f" Did you mean {close}?" if close else ""
    return f"There is no file or sample called {quoted(source)}.{advice}"


def standard_input() -> BinaryIO:
    """Empty, if it is closed."""
    return sys.stdin.buffer if sys.stdin else BytesIO()
