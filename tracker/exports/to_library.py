"""Filling the GM's library from a fight or an import. Each thing kept is a file of its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tracker.encounter import Encounter
from tracker.engine import limits
from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import write_fields
from tracker.engine.naming import find_side, find_unit, stem_of
from tracker.engine.roster.muster import entry_for
from tracker.engine.ruleset import Rules
from tracker.engine.state import AnyFight, Unit
from tracker.engine.text import clean, fold, plural, read_name
from tracker.engine.tree import Tree
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.library import HOUSE_RULES, Library
from tracker.files.library_file import read_library, read_library_file
from tracker.files.reading import check_size
from tracker.files.scenario import open_scenario
from tracker.files.writing import to_yaml, write_new
from tracker.space.drawing import SCENERY
from tracker.storage.atomic import replace_file
from tracker.storage.by_name import slug
from tracker.storage.errors import NotSaved

_NOT_IN_A_TEMPLATE = ("name", "side", "hidden")
_PREFIXES = {"templates": "template", "weapons": "weapon", "parties": "party", "maps": "map"}


class Shelved(NamedTuple):
    path: Path
    names: list[str]
    shadowed: list[str]  # the names that the library had already

    def __str__(self) -> str:
        kept = f"Kept {plural(len(self.names), 'template')} in {clean(str(self.path))}"
        if not self.shadowed:
            return kept
        return f"{kept}, to be used in place of the earlier {listed(self.shadowed, most=5)}"


def keep_template(encounter: Encounter, unit: Unit | str, name: str) -> Path:
    """The unit's sheet, unhurt. `unit` may be its id, or whatever names it in a command."""
    template = _sheet(encounter.rules, encounter.fight, _unit(encounter, unit))
    return _keep(encounter, "templates", name, template)


def _sheet(rules: Rules, fight: AnyFight, unit: Unit) -> dict[str, Tree]:
    fields = entry_for(rules, fight, unit, ["sheet"])
    return {key: tree for key, tree in fields.items() if key not in _NOT_IN_A_TEMPLATE}


def keep_templates(scenario: Tree, library: Library, title: str) -> Shelved:
    """Every unit of a scenario, in one new file that is named after `title`."""
    rules, fight, _ = open_scenario(scenario, catalogue=library, seed=0, logging=False)
    units = fight.everyone.values()
    sheets = {unit.name: _for_a_list(rules, _sheet(rules, fight, unit)) for unit in units}
    if not (templates := _one_of_each(sheets)):
        raise Malformed("There are no units in it to keep.")
    text = to_yaml({"templates": templates})
    # A file that the library would skip must not pass for kept.
    check_size(len(data := text.encode()))
    for problem in read_library("Not kept", lambda: parse_yaml(text), rules, trusted=True)[1]:
        raise Malformed(problem)
    earlier = set(map(fold, library.section("templates")))
    with _writing_in(library):
        write_new(path := _free_path(library.folder, f"templates-{slug(title)}"), data)
        _make_newest(path, library)
    return Shelved(path, list(templates), [name for name in templates if fold(name) in earlier])


def _for_a_list(rules: Rules, sheet: dict[str, Tree]) -> Tree:
    """A list of templates has room for only the start of each: its pools, and not its notes."""
    keys = sorted(sheet, key=lambda key: (key == "notes", not rules.has_field(f"full_{key}")))
    return {key: sheet[key] for key in keys}


def _one_of_each(sheets: dict[str, Tree]) -> dict[str, Tree]:
    """Guard 1 and Guard 2 make one Guard, if they are alike."""
    kinds: dict[str, dict[str, Tree]] = {}
    for name, sheet in sheets.items():
        kinds.setdefault(stem_of(name), {})[name] = sheet
    found: dict[str, tuple[str, Tree]] = {}
    for stem, kin in kinds.items():
        first, *others = kin.values()
        alike = others and all(each == first for each in others)
        for name, sheet in ({stem: first} if alike else kin).items():
            # A fight tells Half-Orc from Half Orc, and the library does not.
            names = (f"{name[: limits.NAME - 5]} {n}" if n > 1 else name for n in count(1))
            free = next(each for each in names if fold(each) not in found)
            found[fold(free)] = free, sheet
    return dict(found.values())


def keep_weapon(encounter: Encounter, unit: Unit | str, name: str) -> Path:
    weapon = _weapon(encounter, _unit(encounter, unit))
    if isinstance(weapon, dict):  # it will go by its name in the library
        weapon = {key: tree for key, tree in weapon.items() if key != "name"}
    return _keep(encounter, "weapons", name, weapon)


def weapon_name(encounter: Encounter, unit: Unit) -> str:
    """What to call the unit's weapon, unless the GM has a better name."""
    weapon = _weapon(encounter, unit)
    own: str = weapon.get("name", "") if isinstance(weapon, dict) else ""
    return own or f"{unit.name}'s weapon"


def _weapon(encounter: Encounter, unit: Unit) -> Tree:
    """The one in hand, loaded. Field by field, which is the one spelling that can take a name."""
    if not unit.carried:
        raise Malformed(f"{unit.name} has no weapon to keep.")
    return write_fields(unit.carried[0], ["sheet"])


def keep_party(encounter: Encounter, side: str, name: str) -> Path:
    """A side's units as they stand, with their wounds and whatever else lasts."""
    rules, fight = encounter.rules, encounter.fight
    side = find_side(fight, side)
    members = [unit for unit in fight.everyone.values() if rules.allegiance(unit) == side]
    party = [dict(entry_for(rules, fight, unit, ["sheet", "lasting"])) for unit in members]
    return _keep(encounter, "parties", name, party)


def keep_map(encounter: Encounter, name: str) -> Path:
    fields = write_fields(encounter.fight)
    if "map" not in fields:
        raise Malformed("This fight has no map to keep.")
    return _keep(encounter, "maps", name, {k: v for k, v in fields.items() if k in SCENERY})


def _unit(encounter: Encounter, unit: Unit | str) -> Unit:
    if isinstance(unit, Unit):
        return unit
    found: Unit = encounter.fight.units.get(unit) or find_unit(encounter.fight, unit, away=True)
    return found


def _keep(encounter: Encounter, section: str, name: str, entry: Tree) -> Path:
    library, name = encounter.library, read_name(name)
    stem = f"{_PREFIXES[section]}-{slug(name)}"
    data = to_yaml({section: {name: entry}}).encode()
    path = library.folder / f"{stem}.yaml"
    with _writing_in(library):
        if _holds_only(path, encounter.rules, section, name):
            # The GM may have edited it, so it is put aside whole.
            (earlier := library.folder / "earlier").mkdir(exist_ok=True)
            write_new(_free_path(earlier, stem), path.read_bytes())
            replace_file(path, data)
        else:
            write_new(path := _free_path(library.folder, stem), data)
        _make_newest(path, library)
    return path


def keep_house_rules(library: Library, name: str) -> Path:
    """A copy of a set that ships, to edit. It takes the original's place."""
    original, folder = library.house_rules[name], library.folder.with_name(HOUSE_RULES)
    with _writing_in(library):
        folder.mkdir(exist_ok=True)
        write_new(folder / original.name, original.read_bytes())
    return folder / original.name


@contextmanager
def _writing_in(library: Library) -> Iterator[None]:
    try:
        library.folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise NotSaved(f"Not kept: {error.strerror}, in {library.folder}.") from None


def _holds_only(path: Path, rules: Rules, section: str, name: str) -> bool:
    sections, problems = read_library_file(path, rules, trusted=True)
    held = [(key, fold(each)) for key, entries in sections.items() for each in entries]
    return held == [(section, fold(name))] and not problems


def _free_path(folder: Path, stem: str) -> Path:
    paths = (folder / (f"{stem}.yaml" if n == 1 else f"{stem}.{n}.yaml") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _make_newest(path: Path, library: Library) -> None:
    """File times can tie, or lie in the future, and what was just kept must win."""
    newest = library.own_files()[-1]
    if newest.path != path:
        later = newest.modified + 2_000_000_000  # the coarsest file systems count in 2 s
        os.utime(path, ns=(later, later))
