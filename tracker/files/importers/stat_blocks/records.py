"""A JSON list of stat blocks, as the 5e SRD API writes them, or Open5e."""

import re

from tracker.engine import limits
from tracker.engine.errors import listed, quoted
from tracker.engine.ruleset import Rules
from tracker.engine.tree import Tree, line_of
from tracker.files.importers.foreign_units import ForeignUnit, Roster, named_unit
from tracker.files.importers.json_tree import (
    at,
    is_set,
    list_in,
    map_in,
    number_in,
    text_in,
    texts_in,
)
from tracker.files.importers.stat_blocks.block import ABILITIES, StatBlock, fill
from tracker.files.importers.stat_blocks.powers import Power, read_power
from tracker.files.importers.unread import unread

_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_DEFENCES = {
    "resist": "damage_resistances",
    "vulnerable": "damage_vulnerabilities",
    "immune": "damage_immunities",
}
_POWERS = {
    "": "special_abilities",
    "Bonus action": "bonus_actions",
    "Reaction": "reactions",
    "Legendary": "legendary_actions",
}
# What is read, and then what only the database needs.
_KNOWN = " ".join(
    [*_SCORES, *(f"{each}_save" for each in _SCORES), *_DEFENCES.values(), *_POWERS.values()]
) + (
    " name hit_points armor_class speed proficiencies condition_immunities actions challenge_rating"
    "  index slug url image updated_at"
)
_SAVE = re.compile(r"saving.throw\W{1,2}([a-z]{3})", re.I)
_FOR_A_WHILE = ("spell", "condition")  # kinds of AC


def find_blocks(values: list[Tree]) -> list[Tree]:
    """The stat blocks and their fellows, which may be filed under keys such as `results`."""
    inner = [each for value in values for item in map_in(value).values() for each in list_in(item)]
    maps: list[Tree] = [each for each in inner if isinstance(each, dict)]
    return next((each for each in (values, maps) if any(map(_is_block, each))), [])


def _is_block(tree: Tree) -> bool:
    return bool(at(tree, "hit_points") or at(tree, "armor_class"))


def read_blocks(records: list[Tree], rules: Rules) -> Roster:
    roster = Roster()
    for record in records:
        if len(roster.units) > limits.UNITS:
            break  # it will be refused, so the rest need no reading
        if _is_block(record):
            roster.units.append(_read_record(record, rules))
        else:
            text = f"{quoted(text_in(record, 'name') or 'This')} is not a stat block: skipped."
            roster.remarks.append((line_of(record), text))
    return roster


def _read_record(record: Tree, rules: Rules) -> ForeignUnit:
    unit = named_unit(text_in(record, "name"), line_of(record))
    if rating := text_in(record, "challenge_rating"):
        unit.notes.append(f"CR {rating}")
    unit.fields |= {"hp": at(record, "hit_points"), "ac": _armour_class(unit, record)}
    if missing := [key.upper() for key, value in unit.fields.items() if not value]:
        unit.remark(f"no {listed(missing, 'or')} is given, so the default stands.")
    if rules.has_field("hd"):
        unit.fields["hd"] = text_in(record, "hit_dice").partition("d")[0]
    block = StatBlock(
        {short: text_in(record, key) for short, key in zip(ABILITIES, _SCORES, strict=True)},
        _saves(record),
        _speeds(record),
        {kind: _names(record, key) for kind, key in _DEFENCES.items()},
        _names(record, "condition_immunities"),
        list(map(_power, list_in(record, "actions"))),
        {kind: list(map(_power, list_in(record, key))) for kind, key in _POWERS.items()},
    )
    fill(unit, block, rules)
    names = [text_in(each, "proficiency", "name") for each in list_in(record, "proficiencies")]
    skills = {"skills": [each for each in names if not _SAVE.match(each)]}
    passed = {key.replace("_", " "): tree for key, tree in (skills | map_in(record)).items()}
    known = {each.replace("_", " ") for each in f"{_KNOWN} hit_dice hit_points_roll".split()}
    unit.unread += [part for part in unread("stat blocks", passed) if part[1] not in known]
    return unit


def _armour_class(unit: ForeignUnit, record: Tree) -> Tree:
    """Of several, the best that needs no spell."""
    given = list_in(record, "armor_class")
    lasting = [each for each in given if text_in(each, "type") not in _FOR_A_WHILE] or given
    best = max(lasting, key=lambda each: number_in(each, "value") or 0, default="")
    for other in (each for each in given if each is not best):
        kind = text_in(other, "type")
        unit.set_aside(f"AC {text_in(other, 'value')} ({text_in(other, kind, 'name') or kind})")
    return at(best, "value") or best


def _saves(record: Tree) -> dict[str, str]:
    found = {key[:3]: text_in(record, f"{key}_save") for key in _SCORES}
    for each in list_in(record, "proficiencies"):
        name = text_in(each, "proficiency", "name") or text_in(each, "proficiency", "index")
        if save := _SAVE.match(name):
            found[save[1].lower()] = text_in(each, "value")
    return {ability: bonus for ability, bonus in found.items() if bonus}


def _speeds(record: Tree) -> list[str]:
    modes = map_in(record, "speed")
    found = [mode if is_set(modes, mode) else f"{mode} {text_in(modes, mode)}" for mode in modes]
    return found or texts_in(record, "speed")


def _names(record: Tree, key: str) -> list[str]:
    return list(filter(None, (text_in(e) or text_in(e, "name") for e in list_in(record, key))))


def _power(tree: Tree) -> Power:
    text, kind = text_in(tree, "desc") or _in_words(tree), text_in(tree, "usage", "type")
    if text.endswith(":"):  # since 2024, its spells are not in the text
        text += f" {', '.join(_names(at(tree, 'spellcasting'), 'spells'))}"
    usages = {
        "recharge on roll": f"Recharge {text_in(tree, 'usage', 'min_value')}+",
        "per day": f"{text_in(tree, 'usage', 'times')}/Day",
    }
    return read_power(text_in(tree, "name"), text, usages.get(kind, kind))


def _in_words(action: Tree) -> str:
    """The text that an action would have, if it has only figures."""
    damage = " plus ".join(
        f"{text_in(each, 'damage_dice')} {text_in(each, 'damage_type', 'name')} damage"
        for each in list_in(action, "damage")
    )
    if (bonus := number_in(action, "attack_bonus")) is not None:
        return f"{bonus:+} to hit. Hit: {damage}."
    if dc := map_in(action, "dc"):
        save = f"DC {text_in(dc, 'dc_value')} {text_in(dc, 'dc_type', 'name')} save"
        half = " on a failed save, or half as much" * (text_in(dc, "success_type") == "half")
        return f"{save}, taking {damage}{half}." if damage else f"{save}."
    return damage
