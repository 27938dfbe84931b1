"""What a format's reader finds, before any rule set has looked at it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.engine.errors import quoted
from tracker.engine.fields import inline
from tracker.engine.text import clean
from tracker.engine.tree import Tree
from tracker.files.importers.json_tree import at
from tracker.files.importers.spells import Spell

Remark = tuple[int | None, str]  # a line of the file, and what was not understood on it
Part = tuple[str, str]  # a kind of thing, and a part of it that was passed over: weapons, range


class ForeignWeapon(NamedTuple):
    name: str
    entry: Tree  # as a scenario would write it: a library name, or a map
    line: int | None
    remark: str = ""  # for the GM, if it becomes the one in hand
    likely_type: str = ""  # if neither its entry nor its name tells


@dataclass
class ForeignUnit:
    """One unit, or several that are alike."""

    name: str
    line: int | None
    fields: dict[str, Tree] = field(default_factory=dict)
    weapons: list[ForeignWeapon] = field(default_factory=list)  # the one in hand comes first
    spells: list[Spell] = field(default_factory=list)  # weapons too, if the library has them
    keeps_list: bool = False  # even of one weapon: our own export says that it had one
    notes: list[str] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    unread: list[Part] = field(default_factory=list)

    def remark(self, text: str, line: int | None = None) -> None:
        self.remarks.append((line or self.line, f"{clean(self.name[:40])}: {text}"))

    def add_weapon(self, entry: Tree, line: int | None = None) -> None:
        name = inline(at(entry, "name") or entry)
        self.weapons.append(ForeignWeapon(name, entry, line or self.line))

    def set_aside(self, text: str, line: int | None = None) -> None:
        """Keep in the notes what has no field, and say so."""
        self.notes.append(text)
        self.remark(f"{quoted(text)} went to the notes.", line)


def named_unit(name: str, line: int | None) -> ForeignUnit:
    """For formats in which a sheet may have no name."""
    unit = ForeignUnit(name or "Unnamed", line)
    if not name:
        unit.remark("it has no name in the file.")
    return unit


@dataclass
class Roster:
    """Units that belong together. Some files hold several, of which one is imported."""

    name: str = ""
    line: int | None = None
    units: list[ForeignUnit] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    unread: list[Part] = field(default_factory=list)
