"""Resistances and their like, as one entry for each type of damage."""

import re
from collections.abc import Iterable

_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_OTHERS = "acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder"
_TYPE = rf"\b(?:{'|'.join(_PHYSICAL)}|{_OTHERS})\b"
_RUN = re.compile(rf"{_TYPE}(?:(?:,? and |, ?| ?/ ?){_TYPE})*(?: damage)?")
# Some tools part a printed line at its commas, and so tear `piercing, and slashing from …`.
_TORN = re.compile(r"(?:(bludgeoning); )?(bludgeoning|piercing); (?=and )")
_ENTRIES = 50  # far above real use


def read_defences(printed: Iterable[str]) -> tuple[list[str], list[str]]:
    """Those like `fire` or `slashing (from nonmagical weapons)`, and those that name no type."""
    line = _TORN.sub(lambda torn: torn[0].replace(";", ","), "; ".join(printed).lower())
    entries, others = [], []
    for clause in filter(None, map(str.strip, line.split(";")[:_ENTRIES])):
        if not (run := _RUN.search(clause)):
            others.append(clause)
            continue
        types = re.findall(_TYPE, run[0])
        rest = f"{clause[: run.start()]} {clause[run.end() :]}"
        proviso = " ".join(rest.replace(" (", ", ").replace(")", "").split()).strip("(,. ")
        # In `cold, piercing and slashing from nonmagical weapons`, cold has no proviso.
        bound = set(types) & set(_PHYSICAL) or set(types)
        entries += [f"{each} ({proviso})" if proviso and each in bound else each for each in types]
    return list(dict.fromkeys(entries)), others
