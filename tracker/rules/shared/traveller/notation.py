"""Traveller's shorthand: the UPP, skill lines and the names of characteristics."""

import re
from functools import lru_cache

from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import pairs_of
from tracker.engine.text import fold, read_int, read_name
from tracker.engine.tree import Tree, as_text, located

EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
STATS = ("STR", "DEX", "END", "INT", "EDU", "SOC", "PSI")
PHYSICAL = STATS[:3]

_HYPHENS = str.maketrans("‐‑–−", "----")  # noqa: RUF001  (as pasted from a book)
_SPACED_HYPHEN = re.compile(r"(?<![: ]) *- *(?=[0-9])")


def read_upp(tree: Tree) -> str:
    text = "".join(as_text(tree, "upp").translate(_HYPHENS).split())
    digits, hyphen, psi = text.upper().partition("-")
    if len(digits) != 6 or len(psi) != len(hyphen):
        raise Malformed(
            f"{quoted(text)} is not a UPP. Write six digits for STR DEX END INT EDU SOC, "
            "such as 784A86, and perhaps -4 for psionics."
        )
    for stat, digit in zip(STATS, digits + psi, strict=False):
        if digit not in EHEX:
            raise Malformed(
                f"The UPP {quoted(text)} has {quoted(digit)} for {stat}. "
                "Use 0 to 9, or A (10) to Z (33) without I and O."
            )
    return digits + hyphen + psi


@lru_cache(maxsize=2048)
def scores(upp: str) -> dict[str, int]:
    """Each characteristic's unwounded value. PSI is there only if the UPP has it."""
    return dict(zip(STATS, map(EHEX.index, upp.replace("-", "")), strict=False))


def read_skills(tree: Tree) -> dict[str, int]:
    """From `{Rifle: 1}`, `Jack-o-T-1, Medical 2`, or a list of either."""
    skills: dict[str, tuple[str, int]] = {}
    pairs = pairs_of(dict[str, int], _closed_up(tree), "skills", 0, "Rifle-1, Medical 2")
    for name, level in pairs.items():
        with located(level):
            name = read_name(name, "skill")
            if fold(name) in skills:
                raise Malformed(f"The skill {name} is given twice.")
            skills[fold(name)] = name, read_int(as_text(level, name), f"{name}'s level", -99, 99)
    return dict(skills.values())


def _closed_up(tree: Tree) -> Tree:
    """Books print `Rifle - 1` and `Rifle -1` too, so a level below 0 needs a colon: `Rifle: -1`."""
    if isinstance(tree, list):
        return list(map(_closed_up, tree))
    return _SPACED_HYPHEN.sub("-", tree.translate(_HYPHENS)) if isinstance(tree, str) else tree


def read_physical(text: str) -> list[str]:
    """Stats that take wounds: `STR`, `str,dex,end`, or initials such as `sde`."""
    by_initial = {stat[0]: stat for stat in PHYSICAL}
    stats = []
    for word in text.upper().replace(",", " ").split():
        if word in PHYSICAL:
            stats.append(word)
        elif set(word) <= by_initial.keys():
            stats += [by_initial[letter] for letter in word]
        else:
            raise Malformed(f"Wounds go on STR, DEX or END (or S, D, E), not {quoted(word)}.")
    return stats
