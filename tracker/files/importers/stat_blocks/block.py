"""A stat block, whichever tool wrote it, and as much of it as a game has fields for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from textwrap import shorten

from tracker.engine.errors import listed, quoted
from tracker.engine.fields import specs
from tracker.engine.ruleset import Rules
from tracker.engine.text import fold
from tracker.engine.tree import Tree
from tracker.files.importers.fitting import MOST_WEAPONS, weapon_parts
from tracker.files.importers.foreign_units import ForeignUnit
from tracker.files.importers.spells import read_spells
from tracker.files.importers.stat_blocks.attacks import Attack, Parts, read_attack
from tracker.files.importers.stat_blocks.defences import read_defences
from tracker.files.importers.stat_blocks.multiattack import read_routine
from tracker.files.importers.stat_blocks.powers import Power, brief, has_figures, options_in
from tracker.files.importers.stat_blocks.regeneration import read_regeneration

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_SPEED = re.compile(r"(?:([a-z]{1,10}):? )?([0-9]{1,4})")
_ADVANTAGE = re.compile(r"\b(?:has|gain) ((?:dis)?advantage) on [a-z ]{0,20}attack roll", re.I)
_MOMENTS = {
    "at_turn": re.compile(r"at the start of (?:each of )?its turn", re.I),
    "at_zero": re.compile(
        r"reduces? (?:it|the \w+) to 0 hit points|when the [^.]{1,30} dies", re.I
    ),
}
_FORTITUDE = re.compile(r"DC (?:of )?5 ?(?:\+|plus) ?the damage taken.{0,40}radiant", re.I)
_RESISTS_MAGIC = re.compile(r"has advantage on saving throws against spells", re.I)
_MAGICAL = re.compile(r"weapon attacks are magical", re.I)
_SIXES = re.compile(r"\b(1?[0-9])d6")
_TWO_HANDS = re.compile(r"or [^.]{1,60} two hands[a-z ]{0,30}\.?")
_SURVIVAL = re.compile(r"dies only if [^.]{1,200}\.")
_LONGEST_RIDER = 240  # three lines of the bar. The notes have all of it.
_VITAL = {"save", "extra"}  # without these parts, a weapon's figures would be wrong


@dataclass
class StatBlock:
    """All but its name, HP and AC, which each format has its own ways with."""

    abilities: dict[str, str]
    saves: dict[str, str]
    speeds: list[str]  # as in `30 ft.` and `fly 60 ft.`
    defences: dict[str, list[str]]  # under resist, vulnerable and immune
    condition_immunities: list[str]
    actions: list[Power]
    others: dict[str, list[Power]] = field(default_factory=dict)  # by kind; traits have none


def fill(unit: ForeignUnit, block: StatBlock, rules: Rules) -> None:
    """What the game will not apply goes to the notes. One remark names any that has figures."""
    fields: dict[str, Tree] = {**block.abilities, "saves": block.saves}
    fields["speed"] = _speed(unit, block.speeds)
    for kind, printed in block.defences.items():
        fields[kind], others = read_defences(printed)
        for other in others:
            unit.set_aside(f"{kind}: {other}")
    if never := list(dict.fromkeys(each.lower() for each in block.condition_immunities)):
        unit.notes.append(f"Never {', '.join(never)}")
        known = [each for each in never if each in map(fold, rules.vocabulary.conditions)]
        fields |= {"never": list[Tree](known)} if known and rules.has_field("never") else {}
    weapons, left = _weapons(block.actions, weapon_parts(rules))
    if routine := next(filter(_is_multiattack, block.actions), None):
        fields["attacks"] = _follow(unit, routine, weapons, rules)
    if "save" in weapon_parts(rules):
        casting = [*block.actions, *block.others.get("", [])]
        unit.spells = [spell for power in casting for spell in read_spells(power.text)]
    traits = block.others.get("", [])
    applied = {e: read_regeneration(e.text) for e in traits if rules.has_field("regenerates")}
    applied = {trait: its for trait, its in applied.items() if its}
    fields |= next(iter(applied.values()), {})
    for trait in traits:
        if own := {k: each for k, each in _plain_fields(trait).items() if rules.has_field(k)}:
            fields |= applied.setdefault(trait, own)
        elif _MAGICAL.search(trait.text) and "magical" in weapon_parts(rules):
            weapons = [each | ({"magical": "yes"} if "bonus" in each else {}) for each in weapons]
    fields |= _prompts([each for each in traits if each not in applied], rules)
    _give(unit, fields, weapons, rules)
    for kind, powers in block.others.items():
        left += [each._replace(name=f"{kind} {each.name}".strip()) for each in powers]
    unit.notes += [f"{each.title}: {brief(each.text)}" for each in left if each.text]
    left = [each for each in left if each not in applied]
    harmless = {each["name"] for each in weapons if each["damage"] == "0"}
    if names := [each.name for each in left if has_figures(each.text) or each.name in harmless]:
        unit.remark(f"see the notes for what is not applied of {listed(map(quoted, names))}.")


def _is_multiattack(power: Power) -> bool:
    return fold(power.name).startswith("multiattack")


def _plain_fields(trait: Power) -> dict[str, Tree]:
    """Of a trait that one field says all of."""
    if fold(trait.name) == fold("Legendary Resistance"):
        return {"legendary": str(trait.uses)} if trait.uses else {}
    if _FORTITUDE.search(trait.text):
        return {"fortitude": "yes"}
    if _RESISTS_MAGIC.search(trait.text):
        return {"resists_magic": "yes"}
    dice = fold(trait.name).startswith(fold("Sneak Attack")) and _SIXES.search(trait.text)
    return {"sneak": dice[1]} if dice else {}


def _prompts(traits: Sequence[Power], rules: Rules) -> dict[str, Tree]:
    """Traits to be shown when they may matter. Whether they do is the GM's to judge."""
    found: dict[str, list[str]] = {}
    for trait in traits:
        if (edge := _ADVANTAGE.search(trait.text)) and not has_figures(trait.text):
            found.setdefault(f"{edge[1].lower()}_from", []).append(trait.name)
        elif key := next((k for k, when in _MOMENTS.items() if when.search(trait.text)), ""):
            found.setdefault(key, []).append(_shortened(f"{trait.title}: {trait.text}"))
        if survival := _SURVIVAL.search(trait.text):
            found.setdefault("at_zero", []).append(f"{trait.name}: It {survival[0]}")
    return {key: ", ".join(each) for key, each in found.items() if rules.has_field(key)}


def _shortened(text: str) -> str:
    return shorten(text, _LONGEST_RIDER, placeholder=" …")


def _speed(unit: ForeignUnit, speeds: Sequence[str]) -> str:
    """On foot; or for one that cannot walk, its best."""
    line = ", ".join(speeds)
    found = [(mode, int(feet)) for mode, feet in _SPEED.findall(line.lower())]
    on_foot = [feet for mode, feet in found if mode in ("", "walk", "speed")]
    if line and not len(on_foot) == len(found) == 1:
        unit.notes.append(f"Speed {line}".rstrip("."))
    return str(sum(on_foot[:1]) or max(feet for _, feet in found)) if found else ""


def _weapons(actions: Sequence[Power], known: set[str]) -> tuple[list[Parts], list[Power]]:
    """And what is left of the actions without them."""
    weapons, left = list[Parts](), []
    for power in (each for action in actions for each in options_in(action)):
        if _is_multiattack(power):
            continue
        attack = (
            read_attack(power, saves_after="then" in known) if len(weapons) < MOST_WEAPONS else None
        )
        lacking = attack.parts.keys() - known if attack else set()
        if attack and "save" not in lacking:
            reminds = "rider" in known and _is_worth_a_reminder(attack)
            rider = {"rider": _shortened(attack.rider)}
            weapons.append(attack.parts | (rider if reminds else {}))
        left.append(Power(power.name, attack.rider) if attack and not lacking & _VITAL else power)
    # It is drawn first, and a breath is not what a dragon has in hand.
    return sorted(weapons, key=lambda each: "save" in each or each["damage"] == "0"), left


def _is_worth_a_reminder(attack: Attack) -> bool:
    """The rest of a breath's text is only its shape."""
    harms = "save" in attack.parts and "inflicts" not in attack.parts
    return bool(attack.rider) and not (harms or _TWO_HANDS.fullmatch(attack.rider))


def _follow(unit: ForeignUnit, multiattack: Power, weapons: list[Parts], rules: Rules) -> str:
    """Give each weapon its share of the attacks, and return how many there are."""
    rolled = [each for each in weapons if "bonus" in each]
    melee = [each["name"] for each in rolled if "reach" in each or "range" not in each]
    ranged = [each["name"] for each in rolled if "range" in each]
    routine, applies = read_routine(multiattack.text, melee, ranged), rules.has_field("attacks")
    if not (routine.whole and applies):
        unit.notes.append(f"{multiattack.name}: {brief(multiattack.text)}")
    if applies and not routine.exact:
        unit.remark("auto follows its Multiattack only roughly. The notes have it.")
    if routine.attacks < 2:
        return ""
    apart = {"alone": "yes"} if "alone" in weapon_parts(rules) else {"times": "1"}
    for weapon in rolled:
        if (times := routine.times.get(weapon["name"])) != 0:
            weapon |= {"times": str(times)} if times else apart
    return str(routine.attacks)


def _give(unit: ForeignUnit, fields: dict[str, Tree], weapons: list[Parts], rules: Rules) -> None:
    known, parts = specs(rules.unit_type), weapon_parts(rules)
    for key, tree in fields.items():
        if tree and fold(key) in known:
            unit.fields[key] = tree
        elif tree:
            unit.unread.append(("stat blocks", key))
    for weapon in weapons:
        unit.add_weapon({key: text for key, text in weapon.items() if key in parts})
        unit.unread += [("attacks", key) for key in weapon if key not in parts]
