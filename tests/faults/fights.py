"""Fights to do harm to, and ways to look at what is left."""

import os
import sys
from pathlib import Path

import msgspec

from tests.support import saved
from tracker.encounter import Encounter
from tracker.storage.by_name import Saves

LONG = os.environ.get("TRACKER_LONG") == "1"
TRACKER = str(Path(sys.executable).with_name("tracker"))  # the installed program

SCENARIO = """
name: Dock
rules: d10
units:
  - {name: Ana, side: crew}
  - {name: Bo, side: crew}
  - {name: Guard, side: security, count: 2}
"""


def noted(count, name="fight", **how):
    """A fight of `count` commands, each of which leaves its number in the log and the state."""
    encounter = saved(SCENARIO, name, **how)
    for number in range(1, count + 1):
        encounter.do(f"set Ana notes=n{number}")
    return encounter


def reopened(name="fight", **how):
    return Encounter(Saves().find(name), **how)


def ana(encounter):
    return next(unit for unit in encounter.fight.units.values() if unit.name == "Ana")


def said(encounter):
    """The GM's log, oldest first."""
    return [line.event.text for line in encounter.log() if line.event.text][::-1]


def exactly(encounter):
    """The state as bytes, in which order and type count."""
    return msgspec.json.encode(encounter.fight)


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def litter(encounter):
    """Files that the head does not name."""
    named = {"head.json", "spare.json"}
    for stack in (encounter.head.done, encounter.head.undone):
        while stack.sealed:
            named.add(f"history/{stack.sealed}")
            stack = encounter.save.history.read(stack.sealed).stack
    return sorted(set(files(encounter.save.folder)) - named)
