"""Skill lists as they are printed: `Zero-G-1, Gun Combat (Slug Rifle)-1` or `Rifle-1 Blade-2`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.text import fold
from tracker.engine.tree import line_of
from tracker.files.importers.foreign_units import ForeignUnit

_BRACKETS = re.compile(r"\([^()]{0,80}\)|\[[^][]{0,200}\]")
_PIECE = re.compile(rf'(?:{_BRACKETS.pattern}|[^,;\t|"])+')  # a comma in brackets parts nothing
# A star marks a footnote.
_LEVEL = re.compile(r" ?[-\u2010-\u2014−] ?([0-9]{1,2})\*?\.{0,3}(?= |$|[(\[])")
_SPACED_LEVEL = re.compile(r":? ([0-9]{1,2})\.?$")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d]|[ ,/&'’.()*-]){0,79}")
# What stands before a list ends in a colon, a dash, a figure or a bracket.
_LEAD = re.compile(r"(?:.*(?::|\d\S{0,20} | [-–—] |\.\.\.|\]))?(?:[ *•–—-]|\(_*\)|(?i:skills ))*")
_MOST_WORDS = 4  # as in Jack of all Trades
_NOT_SKILLS = {
    *("age", "rank", "terms", "term", "year", "morale", "tl", "cr", "credits", "cash", "page")
}

Skill = tuple[str, str]  # a name and a level


class SkillList(NamedTuple):
    skills: list[Skill]
    others: list[str]  # whatever is not a skill
    lead: str  # of that, what stands hard before the first skill


def read_skills(text: str, *, sure: bool = False) -> SkillList:
    """The skills, whatever stands before and after them.

    `Recon 1` could be anything, so it counts only among others, or if we are `sure` of the line.
    `AK-47` counts only then.
    """
    found = _read_list(text, sure=sure)
    # Brackets hold asides, unless the only list is in them.
    for aside in () if found.skills else _BRACKETS.finditer(text):
        inside = _read_list(aside[0][1:-1], sure=sure)
        if inside.skills[1:] and not inside.others:
            return SkillList(inside.skills, [text[: aside.start()], text[aside.end() :]], "")
    return found


def _read_list(text: str, *, sure: bool) -> SkillList:
    pieces = [" ".join(piece.split()) for piece in _PIECE.findall(text) if piece.strip()]
    found = [_read_piece(piece, _LEVEL, sure=sure) for piece in pieces]
    spaced = [
        each if each.skills else _read_piece(piece, _SPACED_LEVEL, sure=sure)
        for piece, each in zip(pieces, found, strict=True)
    ]
    if sure or (len(pieces) > 1 and all(each.skills and not each.others for each in spaced)):
        found = spaced
    skills = [skill for each in found for skill in each.skills]
    others = [other for each in found for other in each.others]
    lead = next((each.lead for each in found if each.skills), "")
    if not sure and len(skills) == 1 and _is_prose(found):
        return SkillList([], pieces, "")
    return SkillList(skills, others, lead)


def _is_prose(found: list[SkillList]) -> bool:
    """As in `Drives a Mark-2 rover`, where the sentence goes on."""
    last = next(each.others[bool(each.lead) :] for each in found if each.skills)
    return bool(last) and last[0][0].islower()


def _read_piece(piece: str, level: re.Pattern[str], *, sure: bool) -> SkillList:
    """One run of skills, and what stands before and after it."""
    # Nothing in brackets is a level, or the end of a lead.
    masked = _BRACKETS.sub(lambda each: each[0][0] + "_" * (len(each[0]) - 2) + each[0][-1], piece)
    skills: list[Skill] = []
    lead, end = "", 0
    for match in level.finditer(masked):
        skipped = _LEAD.match(masked, end, match.start())
        start = skipped.end() if skipped else end
        name = piece[start : match.start()].replace("*", "")
        apart = bool(skills) and any(each not in " *•" for each in _unbracketed(piece[end:start]))
        if apart or not _is_skill_name(name) or (len(match[1]) > 1 and not sure):
            break
        lead += piece[end:start]
        skills.append((name, match[1]))
        end = match.end()
    lead = lead.strip() if any(map(str.isalnum, lead)) else ""
    return SkillList(skills, list(filter(None, [lead, piece[end:].strip()])), lead)


def _unbracketed(text: str) -> str:
    return _BRACKETS.sub("", text)


def _is_skill_name(name: str) -> bool:
    words = _unbracketed(name).split()
    return (
        bool(_NAME.fullmatch(name))
        and name.count("(") == name.count(")")
        and len(words) <= _MOST_WORDS
        and fold(words[-1]) not in _NOT_SKILLS
    )


def each_once(unit: ForeignUnit, skills: Iterable[Skill]) -> dict[str, str]:
    """A skill that is listed twice keeps its first level, and does not cost the others."""
    first: dict[str, Skill] = {}
    for name, level in skills:
        if first.setdefault(fold(name), (name, level))[1] != level:
            unit.set_aside(f"{name}-{level}, listed twice", line_of(name))
    return dict(first.values())
