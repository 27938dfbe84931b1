"""Improved Initiative's export: flat keys such as `Creatures.<id>` and `SavedEncounters.<id>`."""

import re
from collections import Counter

from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.ruleset import Rules
from tracker.engine.state import PARTY
from tracker.engine.tree import Tree, line_of
from tracker.files.importers.foreign_units import ForeignUnit, Roster, named_unit
from tracker.files.importers.json_tree import (
    at,
    is_set,
    list_in,
    map_in,
    number_in,
    parse_json,
    text_in,
    texts_in,
)
from tracker.files.importers.stat_blocks import is_at_home
from tracker.files.importers.stat_blocks.block import ABILITIES, StatBlock, fill
from tracker.files.importers.stat_blocks.powers import Power, read_power
from tracker.files.importers.unread import unread

_ENCOUNTERS = ("savedencounters", "autosavedencounters")
_FIGURES = ("creatures", "playercharacters", "persistentcharacters")
_POWERS = ("Traits", "Actions", "BonusActions", "Reactions", "LegendaryActions", "MythicActions")
# What is read, and then what only Improved Initiative needs.
_KNOWN_IN_FIGURE = " ".join(_POWERS) + (
    " Name Alias StatBlock HP AC CurrentHP MaxHP TemporaryHP Initiative InitiativeModifier Player "
    "Hidden Tags Notes CurrentNotes PersistentCharacterId IndexLabel  "
    "InterfaceVersion ElapsedSeconds"
)
_DEFENCES = {
    "resist": "DamageResistances",
    "vulnerable": "DamageVulnerabilities",
    "immune": "DamageImmunities",
}
_KINDS = {
    "": "Traits",
    "Bonus action": "BonusActions",
    "Reaction": "Reactions",
    "Legendary": "LegendaryActions",
    "Mythic": "MythicActions",
}
_KNOWN_AT_HOME = " ".join(_DEFENCES.values()) + " Abilities Saves Speed ConditionImmunities"
_KNOWN_IN_ENCOUNTER = "Name Combatants Creatures  ElapsedSeconds"
_HIT_DICE = re.compile(r"(?:^\(?|\+) ?([0-9]{1,3}) ?[dD]([0-9]{1,3})")
# As stat blocks print it: `+4 to hit, reach 5 ft. Hit: 5 (1d6 + 2)`, or `Attack Roll: +4, …`.
_TO_HIT = re.compile(r"([+−-] ?[0-9]{1,2})[*_]{0,3} to hit|Attack Roll:[*_ ]{0,4}([+−-][0-9]{1,2})")
_ON_A_HIT = re.compile(
    r"\bHit:[*_ ]{0,4}(?:[0-9]{1,3} ?\()?([0-9]{1,3}d[0-9]{1,3}(?: ?[+−–-] ?[0-9]{1,3}\b)?)"
)
_BLANK_HIT_DICE = "(1d1+0)"  # on every new stat block, until somebody changes it


def is_export(tree: Tree) -> bool:
    if _is_encounter(tree) or _is_figure(tree):
        return True
    return any(kind in _ENCOUNTERS + _FIGURES and id_ for kind, id_ in map(_split, map_in(tree)))


def _is_encounter(tree: Tree) -> bool:
    older = list_in(tree, "Creatures")
    return bool(at(tree, "Combatants")) or any(map_in(each, "StatBlock") for each in older)


def _is_figure(tree: Tree) -> bool:
    return bool(map_in(tree, "StatBlock") or (text_in(tree, "Name") and map_in(tree, "HP")))


def _split(key: str) -> tuple[str, str]:
    kind, _, id_ = key.lower().removeprefix("improvedinitiative.").partition(".")
    return kind, id_


def read_exports(values: list[Tree], rules: Rules) -> list[Roster]:
    """Each encounter, and last the library of creatures and characters."""
    library, others = Roster("creatures"), set()
    encounters: list[tuple[int, Tree, int | None]] = []
    characters: dict[str, Tree] = {}
    for key, stored in (entry for value in values for entry in _entries(value)):
        kind, id_ = _split(key)
        if id_ and kind in _ENCOUNTERS + _FIGURES:
            value, line = _decoded(stored), line_of(stored)
            if not isinstance(value, dict):
                library.remarks.append((line, f"{quoted(key)} cannot be read: skipped."))
            elif kind in _ENCOUNTERS:
                encounters.append((_ENCOUNTERS.index(kind), value, line))
            else:
                library.units.append(_figure(value, line, rules))
                library.line = library.line or line
                if kind == "persistentcharacters":
                    characters.setdefault(id_, value)
        elif kind not in _ENCOUNTERS + _FIGURES:  # a bare `Creatures` only lists the ids
            others.add(quoted(kind))
    if others:
        library.remarks.append((None, f"The entries under {listed(sorted(others))} were skipped."))
    encounters.sort(key=lambda each: each[0])
    found = [_encounter(tree, line, characters, rules) for _, tree, line in encounters]
    for roster in found:
        roster.remarks += library.remarks[:20]
    return [*found, library]


def _entries(value: Tree) -> list[tuple[str, Tree]]:
    """An encounter or a stat block by itself is filed as an export would file it."""
    if _is_encounter(value):
        return [("SavedEncounters.alone", value)]
    if _is_figure(value) or not is_export(value):
        return [("Creatures.alone", value)]
    return list(map_in(value).items())


def _decoded(value: Tree) -> Tree:
    """Older versions keep each entry as JSON inside a string."""
    try:
        return next(iter(parse_json(value)), "") if isinstance(value, str) else value
    except Malformed:
        return ""


def _encounter(tree: Tree, line: int | None, characters: dict[str, Tree], rules: Rules) -> Roster:
    roster = Roster(text_in(tree, "Name"), line)
    combatants = list_in(tree, "Combatants") or list_in(tree, "Creatures")
    kinds = Counter(text_in(each, "StatBlock", "Name") for each in combatants)
    for saved in combatants:
        character = characters.get(text_in(saved, "PersistentCharacterId").lower(), "")
        combatant = _up_to_date(saved, character)
        unit = _figure(combatant, line and line_of(saved), rules)
        # As its own screen numbers them, whatever their order in the file.
        alike = kinds[text_in(saved, "StatBlock", "Name")] > 1 and not text_in(saved, "Alias")
        if alike and (number := number_in(saved, "IndexLabel") or 0) > 0:
            unit.name += f" {number}"
        if _health(combatant) != _health(saved):
            full, current = _health(saved)
            unit.remark(f"its HP are the library's. The encounter was saved at {current}/{full}.")
        roster.units.append(unit)
    roster.unread += unread("the encounter", tree, _KNOWN_IN_ENCOUNTER)
    return roster


def _up_to_date(combatant: Tree, character: Tree) -> Tree:
    """A character lives in the library, and an encounter holds only an old copy of it."""
    if not map_in(character, "StatBlock"):
        return combatant
    latest = {key: at(character, key) for key in ("StatBlock", "CurrentHP", "MaxHP")}
    return {**map_in(combatant), **latest, "CurrentNotes": at(character, "Notes")}


def _health(tree: Tree) -> tuple[str, int | None]:
    """Full and current HP. Older versions keep a rolled maximum beside the stat block's."""
    block = map_in(tree, "StatBlock") or tree
    full = text_in(tree, "MaxHP") if number_in(tree, "MaxHP") else text_in(block, "HP", "Value")
    return full, number_in(tree, "CurrentHP")


def _figure(tree: Tree, line: int | None, rules: Rules) -> ForeignUnit:
    """A combatant, which holds a stat block, or a stat block alone."""
    block = map_in(tree, "StatBlock") or tree
    unit = named_unit(
        text_in(tree, "Alias") or text_in(tree, "Name") or text_in(block, "Name"), line
    )
    full, current = _health(tree)
    unit.fields |= {"hp": full, "ac": text_in(block, "AC", "Value")}
    if missing := [key.upper() for key, value in unit.fields.items() if not value]:
        unit.remark(f"no {listed(missing, 'or')} is given, so the default stands.")
    if current is not None and current != number_in(full):
        unit.fields |= {"hp": str(max(0, current)), "full_hp": full}
    elif current is None and at(tree, "CurrentHP"):
        unit.remark("its CurrentHP is not a whole number, so it is unhurt.")
    if rules.has_field("hd"):
        _read_hit_dice(unit, block)
    if number_in(tree, "Initiative") != 0:  # 0 until it is rolled
        unit.fields["initiative"] = text_in(tree, "Initiative")
    if _is_player(block):
        unit.fields |= {"side": PARTY, "hero": "yes"}
    if is_set(tree, "Hidden"):
        unit.fields["hidden"] = "yes"
    _read_tags(unit, tree)
    _read_extras(unit, tree, block, rules)
    known = _KNOWN_IN_FIGURE
    if is_at_home(rules):
        fill(unit, _stat_block(block), rules)
        known += f" {_KNOWN_AT_HOME}"
    else:
        _read_powers(unit, block)
    unit.unread += unread("stat blocks", {**map_in(block), **map_in(tree)}, known)
    return unit


def _is_player(block: Tree) -> bool:
    return text_in(block, "Player").lower() not in ("", "npc")


def _read_hit_dice(unit: ForeignUnit, block: Tree) -> None:
    """From the note on its HP, or else from a character's level, which is kept as Challenge."""
    about = text_in(block, "HP", "Notes")
    dice = sum(int(number) for number, sides in _HIT_DICE.findall(about) if int(sides) > 1)
    levels = re.findall("[0-9]{1,3}", text_in(block, "Challenge")) if _is_player(block) else []
    if hit_dice := dice or sum(map(int, levels)):  # `Fighter 3, Rogue 2` is 5
        unit.fields["hd"] = str(hit_dice)
    else:
        unit.remark("no Hit Dice are given, so the default stands.")
    if about and not dice and about != _BLANK_HIT_DICE:
        unit.set_aside(f"HP {about}")


def _read_tags(unit: ForeignUnit, tree: Tree) -> None:
    conditions = []
    for tag in list_in(tree, "Tags"):
        text = text_in(tag) or text_in(tag, "Text")
        rounds = number_in(tag, "DurationRemaining") or 0
        # A tag that has run out stays in the file. Only a timed one is tied to somebody's turn.
        if not text or (rounds <= 0 and text_in(tag, "DurationCombatantId")):
            continue
        conditions.append({"name": text} | ({"secret": "yes"} if is_set(tag, "Hidden") else {}))
        if rounds > 0:
            unit.set_aside(f"{text}: rounds left {rounds}")
    if conditions:
        unit.fields["conditions"] = conditions


def _read_extras(unit: ForeignUnit, tree: Tree, block: Tree, rules: Rules) -> None:
    temporary = number_in(tree, "TemporaryHP")
    if temporary and rules.has_field("temp"):
        unit.fields["temp"] = str(temporary)
    elif temporary:
        unit.set_aside(f"temporary HP {temporary}")
    if modifier := number_in(block, "InitiativeModifier"):
        unit.set_aside(f"initiative modifier {modifier:+}")
    if armour := text_in(block, "AC", "Notes"):
        unit.notes.append(f"AC {armour}")
    unit.notes += [text_in(tree, "CurrentNotes"), text_in(tree, "Notes")]


def _stat_block(block: Tree) -> StatBlock:
    def powers(key: str) -> list[Power]:
        parts = ("Name", "Content", "Usage")
        return [read_power(*(text_in(each, p) for p in parts)) for each in list_in(block, key)]

    saves = list_in(block, "Saves")
    return StatBlock(
        {ability: text_in(block, "Abilities", ability) for ability in ABILITIES},
        {text_in(each, "Name")[:3].lower(): text_in(each, "Modifier") for each in saves},
        texts_in(block, "Speed"),
        {kind: texts_in(block, key) for kind, key in _DEFENCES.items()},
        texts_in(block, "ConditionImmunities"),
        powers("Actions"),
        {kind: powers(key) for kind, key in _KINDS.items()},
    )


def _read_powers(unit: ForeignUnit, block: Tree) -> None:
    """For an older game, which takes only a bonus and dice from them."""
    powers = [each for key in _POWERS for each in list_in(block, key)]
    unit.notes += [f"{text_in(each, 'Name')}: {text_in(each, 'Content')}" for each in powers]
    _read_attacks(unit, block)
    if unit.weapons:
        unit.remark("its attacks are its weapons. Their other effects are only in the notes.")
    elif powers:
        unit.remark("its traits and actions went to the notes. Set bonus and damage from them.")


def _read_attacks(unit: ForeignUnit, block: Tree) -> None:
    """Only an action that rolls to hit, and then rolls its damage, is a weapon."""
    for action in list_in(block, "Actions"):
        name, text = text_in(action, "Name").rstrip("."), text_in(action, "Content")
        if name and (to_hit := _TO_HIT.search(text)) and (hit := _ON_A_HIT.search(text)):
            bonus, damage = (
                re.sub("[−–]", "-", each).replace(" ", "").removeprefix("+")
                for each in (to_hit[1] or to_hit[2], hit[1])
            )
            unit.add_weapon({"name": name, "damage": damage, "bonus": bonus})
