"""The spells that a stat block lists, with its own DC, bonus and uses for each."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.catalogue import Catalogue
from tracker.engine.text import fold
from tracker.engine.tree import Tree
from tracker.files.importers.json_tree import at, text_in

_DC = re.compile(r"spell save DC ([0-9]{1,2})", re.I)
_BONUS = re.compile(r"\+([0-9]{1,2}) to hit with spell", re.I)
_LEVEL = re.compile(r"([0-9]{1,2})[a-z]{2}-level spellcaster", re.I)
_HEADING = re.compile(
    r"(?:- )?(?:(cantrips) \(at will\)|at will|([1-9][a-z]{2}) level \(([0-9]) slots?\)"
    r"|([0-9])/day(?: each)?):",
    re.I,
)
_DC_OVER_BONUS = 8
_CANTRIPS_GROW_AT = (5, 11, 17)  # of the caster's level


class Spell(NamedTuple):
    name: str
    dc: int
    bonus: int
    uses: int  # in a day; 0 for no limit
    times: int  # as many dice as the library gives it
    level: str = ""  # as in `3rd`, if those uses are slots that it shares


def read_spells(text: str) -> Iterator[Spell]:
    """One that is cast in some special way, as in `fireball (level 5)`, keeps that in its name."""
    if not (dc := _DC.search(text)):
        return
    bonus, level = _BONUS.search(text), _LEVEL.search(text)
    to_hit = int(bonus[1]) if bonus else int(dc[1]) - _DC_OVER_BONUS
    grown = 1 + sum(int(level[1]) >= each for each in _CANTRIPS_GROW_AT) if level else 1
    headings = list(_HEADING.finditer(text))
    ends = [*(each.start() for each in headings[1:]), len(text)]
    for heading, end in zip(headings, ends, strict=False):
        uses, times = int(heading[3] or heading[4] or 0), grown if heading[1] else 1
        for name in text[heading.end() : end].split(","):
            yield Spell(name.strip(" ."), int(dc[1]), to_hit, uses, times, heading[2] or "")


def as_counters(spells: Sequence[Spell]) -> str:
    slots = {each.level.lower(): each.uses for each in spells if each.level}
    return ", ".join(f"{level} {count} night" for level, count in slots.items())


def _needs_a_modifier(entry: Tree) -> bool:
    """The caster's own, which is not printed. Such a spell is left to the notes."""
    return bool((at(entry, "heals") or at(entry, "bonus")) and "+" in text_in(entry, "damage"))


def as_weapons(spells: Sequence[Spell], library: Catalogue) -> Iterator[Tree]:
    """Those that the library has. Uses of its own are a magazine that only a full rest fills."""
    entries = library.section("weapons").items()
    known = {fold(name): (name, each) for name, each in entries if not _needs_a_modifier(each)}
    for spell in {fold(each.name): each for each in spells if fold(each.name) in known}.values():
        name, entry = known[fold(spell.name)]
        figures = {"dc": spell.dc, "bonus": spell.bonus}
        own = {key: str(figure) for key, figure in figures.items() if at(entry, key)}
        if spell.times > 1 and (
            dice := re.fullmatch("([0-9]{1,3})(d.+)", text_in(entry, "damage"))
        ):
            own["damage"] = f"{int(dice[1]) * spell.times}{dice[2]}"
        own["spends"] = spell.level.lower()
        if spell.uses and not spell.level:
            own |= {"magazine": str(spell.uses), "spares": "0"}
        whole = {**(entry if isinstance(entry, dict) else {}), "name": name, **own}
        yield {key: tree for key, tree in whole.items() if tree != ""}
