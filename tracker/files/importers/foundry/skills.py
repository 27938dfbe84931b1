"""An actor's trained skills: items in Twodsix, and a part of the sheet in mgt2e."""

from collections.abc import Iterator

from tracker.engine.errors import quoted
from tracker.engine.text import fold
from tracker.engine.tree import Tree, line_of
from tracker.files.importers.foreign_units import ForeignUnit
from tracker.files.importers.foundry.documents import kind_of, system_of
from tracker.files.importers.json_tree import at, is_set, list_in, map_in, number_in, text_in
from tracker.files.importers.skills import each_once

_UNTRAINED = -3  # the level at which Twodsix lists a skill that the actor lacks
_MGT2E_SPELLINGS = {
    "guncombat": "Gun Combat",
    "heavyweapons": "Heavy Weapons",
    "jackofalltrades": "Jack-of-All-Trades",
    "vaccsuit": "Vacc Suit",
}


def trained_skills(unit: ForeignUnit, actor: Tree) -> dict[str, str]:
    return each_once(unit, [*_twodsix_skills(unit, actor), *_mgt2e_skills(unit, system_of(actor))])


def _twodsix_skills(unit: ForeignUnit, actor: Tree) -> Iterator[tuple[str, str]]:
    for item in list_in(actor, "items"):
        if kind_of(item) == "skills":
            name, level = text_in(item, "name"), number_in(system_of(item), "value")
            if level is None or not name:
                unit.remark(f"the skill {quoted(name)} has no level: skipped.", line_of(item))
            elif level > _UNTRAINED and fold(name) != "untrained":
                yield name, str(level)


def _mgt2e_skills(unit: ForeignUnit, system: Tree) -> Iterator[tuple[str, str]]:
    for key, skill in map_in(system, "skills").items():
        name, level = mgt2e_name(system, key), _level(skill)
        branches = [
            (mgt2e_name(system, f"{key}.{branch}"), _level(speciality))
            for branch, speciality in map_in(skill, "specialities").items()
            if _level(speciality) != "0"
        ]
        if is_set(skill, "trained") and key != "untrained":
            yield from [(name, level), *branches]
        elif branches or not level.startswith(("0", "-")):
            unit.remark(f"{quoted(name)} has a level but is not trained: skipped.", line_of(skill))


def _level(skill: Tree) -> str:
    return text_in(skill, "value").removesuffix(".0") or "0"


def mgt2e_name(system: Tree, path: str) -> str:
    """`guncombat.slug` as `Gun Combat (Slug)`."""
    key, _, branch = path.partition(".")
    skill = at(system, "skills", key)
    name = text_in(skill, "label") or _MGT2E_SPELLINGS.get(key.lower(), key.title())
    within = text_in(skill, "specialities", branch, "label") or branch.title()
    return f"{name} ({within})" if branch else name
