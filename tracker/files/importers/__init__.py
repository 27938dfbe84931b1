"""Other tools' files as scenarios. Each format is known by its content, never by a file's name."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.fields import specs
from tracker.engine.ruleset import Rules
from tracker.engine.state import FOES
from tracker.engine.text import clean, fold, match_word, read_name
from tracker.engine.tree import Pairs, Tree, as_pairs, as_text, line_of, located
from tracker.engine.tree.yaml import parse_yaml, unpaste
from tracker.files.games import all_games, find_rules
from tracker.files.importers import foundry, improved_initiative, obsidian, stat_blocks, upp_json
from tracker.files.importers.fitting import fit
from tracker.files.importers.foreign_units import Remark, Roster
from tracker.files.importers.gear import known_gear
from tracker.files.importers.json_tree import at, is_json, list_in, parse_json
from tracker.files.importers.ratings import has_ratings, rate
from tracker.files.importers.spreadsheet import read_sheet
from tracker.files.importers.stat_blocks import records
from tracker.files.importers.tables import Sheet, find_sheet
from tracker.files.importers.unread import not_imported
from tracker.files.importers.upp_text import read_upp_text
from tracker.files.library import Library
from tracker.files.maps import vtt_drawing
from tracker.files.reading import check_size, decode, naming, read_bytes
from tracker.files.scenario import check_rules, open_scenario
from tracker.files.vtt import VTT_BYTES, is_vtt
from tracker.rules import DEFAULT, coded_ids, load_rules
from tracker.space.drawing import trimmed
from tracker.storage.bundle import is_bundle

DEFAULT_SIDE = FOES
_MOST_LINES = 50 * limits.UNITS  # except in JSON, which may give each value a line
_SCENARIO = re.compile(r"""(?:^ {0,8}|\A\s*\{.{0,999})["']?units["']? ?:[\s[]""", re.I | re.M)
_NOTHING = (
    "No characters were found. The tracker reads text or JSON with UPPs, CSV with a Name column, "
    "Foundry Traveller actors, Obsidian encounter blocks, Improved Initiative exports, "
    "JSON stat blocks and scenarios."
)
_UPP = ("upp",)

# A game's id, or a fight's own rules, whose file may be gone. With None, the file suggests them.
Asked = str | Rules | None


class Imported(NamedTuple):
    scenario: dict[str, Any]  # as `open_scenario` takes it, and known to open
    remarks: list[str]  # whatever was not understood
    encounters: Sequence[str] = ()  # if the file holds several: their names, as `pick` counts them
    sideless: frozenset[int] = frozenset()  # the units, by index, that the file puts on no side
    map_file: str = ""  # if all that it holds is a map
    rules: Rules | None = None  # those that the scenario names

    @property
    def library(self) -> Library:
        return Library(self.rules or self.scenario["rules"], live=False)


class _Found(NamedTuple):
    """In another tool's file. A scenario of our own is found as a plain tree."""

    rules: Rules
    rosters: list[Roster]
    ours: bool = False  # our own export, whose figures need no completing


def import_file(
    path: Path, *, rules: Asked = None, side: str | None = None, pick: str | None = None
) -> Imported:
    with naming(path):
        data = read_bytes(path, VTT_BYTES)
        if is_vtt(path.name, data):
            return _import_map(data, rules)._replace(map_file=str(path))
        return _import(decode(data), rules, side, pick)


def _import_map(data: bytes, asked: Asked) -> Imported:
    rules = _game(asked or "snapshot")
    drawing, remarks = vtt_drawing(rules, data)
    return Imported({"rules": rules.id, "map": trimmed(drawing), "units": []}, remarks, rules=rules)


def import_text(
    text: str, *, rules: Asked = None, side: str | None = None, pick: str | None = None
) -> Imported:
    """`side` is for units that have none. `pick` names one encounter of a file's several."""
    with naming("The text"):
        check_size(len(text))
        return _import(text, rules, side, pick)


def _import(text: str, asked: Asked, side: str | None, pick: str | None) -> Imported:
    text, side = unpaste(text), read_name(side or DEFAULT_SIDE, "side")
    if is_vtt("", data := text.encode(errors="replace")):
        return _import_map(data, asked)
    if is_bundle(text):
        raise Malformed("This is a whole encounter. Open it with tracker play, or tracker new.")
    found = _read_json(text, asked) if is_json(text) else _read_lines(text, asked)
    if isinstance(found, _Found):
        roster, names = _pick(found.rosters, pick)
        imported = _as_scenario(roster, found, side)
        return imported._replace(encounters=names) if names[1:] else imported
    return _own_scenario(found, asked, side)


def _read_json(text: str, asked: Asked) -> _Found | Tree:
    values = [each for value in parse_json(text) for each in list_in(value)]
    if any(map(foundry.is_actor, values)):
        rules = _having(_UPP, "ugm", asked)
        return _Found(rules, [foundry.read_actors(values, rated=has_ratings(rules))])
    if any(map(improved_initiative.is_export, values)):
        rules = _having(stat_blocks.FIELDS, "uwom", asked)
        return _Found(rules, improved_initiative.read_exports(values, rules))
    if len(values) == 1 and at(values[0], "units"):
        return values[0]
    if found := upp_json.find_records(values):
        return _Found(_having(_UPP, "ugm", asked), [upp_json.read_records(found)])
    if found := records.find_blocks(values):
        rules = _having(stat_blocks.FIELDS, "fifth", asked)
        return _Found(rules, [records.read_blocks(found, rules)])
    raise Malformed(_NOTHING)


def _read_lines(text: str, asked: Asked) -> _Found | Tree:
    """The formats that are surest to be known come first."""
    if text.count("\n") > _MOST_LINES:
        raise Malformed(f"It has more than {_MOST_LINES:,} lines.")
    if obsidian.has_block(text):
        rules = _having(stat_blocks.FIELDS, "uwom", asked)
        bestiary = Library(rules).section("templates") if stat_blocks.is_at_home(rules) else {}
        return _Found(rules, obsidian.read_blocks(text, bestiary))
    if _SCENARIO.search(text):
        return parse_yaml(text)
    if sheet := find_sheet(text):
        rules, remarks = _rules_for_sheet(sheet, asked)
        roster = read_sheet(sheet, rules)
        roster.remarks += remarks
        return _Found(rules, [roster], ours=bool(sheet.rules))
    gear = known_gear(Library(asked or "ugm", live=False))
    if (roster := read_upp_text(text, gear)).units:
        return _Found(_having(_UPP, "ugm", asked), [roster])
    raise Malformed(_NOTHING)


def _game(asked: str | Rules) -> Rules:
    return find_rules(asked) if isinstance(asked, str) else asked


def _agreed(named: Tree, asked: Asked, game: Tree = "") -> Rules:
    """The rule set of a file that may name one, or hold one whole."""
    if asked is None or isinstance(asked, str):
        return check_rules(named, asked, game)
    with located(named):
        if fold(name := as_text(named, "rules")) not in ("", fold(asked.id)):
            raise Malformed(f"This file is for {clean(name)[: limits.NAME]}, not {asked.id}.")
    return asked


def _having(fields: Sequence[str], usual: str, asked: Asked) -> Rules:
    """The rule set asked for, if it has the fields that this kind of file is built on."""

    def fits(rules: Rules) -> bool:
        return specs(rules.unit_type).keys() >= set(fields)

    if not fits(rules := _game(asked or usual)):
        fitting = [each.id for each in all_games().usable if fits(each)]
        raise Malformed(f"These characters are for {listed(fitting, 'or')}, not {rules.id}.")
    return rules


def _rules_for_sheet(sheet: Sheet, asked: Asked) -> tuple[Rules, list[Remark]]:
    if asked or sheet.rules:
        return _agreed(sheet.rules, asked), []

    def fitness(rules: Rules) -> tuple[int, bool, int]:
        fields = specs(rules.unit_type)
        return len(fields.keys() & sheet.keys_among(fields)), rules.id == DEFAULT, -len(fields)

    best = max(map(load_rules, coded_ids()), key=fitness)
    text = f"Read as {best.id}, whose fields the columns fit best. You can choose other rules."
    return best, [(sheet.header.line, text)]


def _pick(rosters: list[Roster], pick: str | None) -> tuple[Roster, list[str]]:
    """The one that is wanted, and the names of all."""
    filled = [each for each in rosters if each.units]
    remarks = list(dict.fromkeys(r for each in rosters if not each.units for r in each.remarks))
    if not filled:
        raise Malformed("\n".join(["It holds no unit that can be read.", *_worded(remarks)[:10]]))
    names = [clean(each.name) or str(number) for number, each in enumerate(filled, 1)]
    numbers = [str(number) for number in range(1, len(filled) + 1)]
    choices = numbers + names
    index = choices.index(match_word("encounter", pick, choices)) % len(filled) if pick else 0
    for number, (other, name) in enumerate(zip(filled, names, strict=True)):
        if number != index:
            text = f"{quoted(name)} is also in the file: pick {number + 1} to import it instead."
            remarks.append((other.line, text))
    filled[index].remarks += remarks
    return filled[index], names


def _as_scenario(roster: Roster, found: _Found, side: str) -> Imported:
    if roster.units[limits.UNITS :]:
        line = roster.units[limits.UNITS].line
        raise Malformed(f"A fight holds at most {limits.UNITS:,} units.", line)
    rules, library = found.rules, Library(found.rules, live=False)
    if has_ratings(rules) and not found.ours:
        for unit in roster.units:
            rate(unit, library)
    units, sideless = _on_sides([fit(unit, rules, library) for unit in roster.units], side)
    title = {"name": name} if (name := clean(roster.name)[: limits.NAME]) else {}
    scenario = {**title, "rules": rules.id, "units": units}
    remarks = [*roster.remarks, *(each for unit in roster.units for each in unit.remarks)]
    opening = open_scenario(scenario, catalogue=library, seed=0)
    remarks += [(None, text) for text in opening.warnings]
    parts = [*(part for unit in roster.units for part in unit.unread), *roster.unread]
    remarks += [(None, text) for text in not_imported(parts)]
    return Imported(scenario, _worded(remarks), sideless=sideless, rules=rules)


def _own_scenario(tree: Tree, asked: Asked, side: str) -> Imported:
    pairs = as_pairs(tree, "A scenario")
    scenario = {fold(k) if fold(k) in ("rules", "units") else k: v for k, v in pairs.items()}
    sideless: frozenset[int] = frozenset()
    if isinstance(units := scenario.get("units") or [], list):
        scenario["units"], sideless = _on_sides(list(filter(None, units)), side)
    rules = _agreed(scenario.get("rules", ""), asked, at(scenario, "game"))
    warnings = open_scenario(scenario, catalogue=Library(rules, live=False), seed=0).warnings
    return Imported({**scenario, "rules": rules.id}, warnings, sideless=sideless, rules=rules)


def _on_sides(units: Sequence[Tree], side: str) -> tuple[list[Tree], frozenset[int]]:
    """The units, each with a side, and which of them had none."""
    sided, sideless = list(units), set()
    for index, unit in enumerate(units):
        if isinstance(unit, dict) and not {"side", "party"} & set(map(fold, unit)):
            pairs = list(unit.items())
            sided[index] = entry = Pairs([*pairs[:1], ("side", side), *pairs[1:]])
            entry.line = line_of(unit)
            sideless.add(index)
    return sided, frozenset(sideless)


def _worded(remarks: Iterable[Remark]) -> list[str]:
    ordered = sorted(dict.fromkeys(remarks), key=lambda each: each[0] or math.inf)
    return [clean(f"Line {line}: {text}" if line else text) for line, text in ordered]
