"""Traveller characters as generators and forums print them.

A line with a UPP begins a character. The lines after it are about that character, up to the next
UPP or to somebody who has none.
"""

import re

from tracker.engine import limits
from tracker.engine.errors import Malformed, quoted
from tracker.engine.text import fold
from tracker.engine.tree import text_at
from tracker.files.importers.foreign_units import ForeignUnit, Roster
from tracker.files.importers.gear import GEAR_LABEL, Gear, equip, equip_labelled
from tracker.files.importers.names import AGE, EDGES, NAME_LABEL, PERSONAL, SEX, split_name
from tracker.files.importers.skills import Skill, SkillList, each_once, read_skills
from tracker.files.importers.upps import digits_of, find_upp, has_mistyped_upp

Line = tuple[int, str]  # its number and its text

_NAMELESS = "Traveller"
_DECORATION = re.compile(r"^(?:[-*•>#]{1,6} |[0-9]{1,3}[.)] )|\*\*|`|\[/?[biu]\]")
_LABEL = re.compile(r"([A-Za-z]{2,12}) ?:(.*)")
_SPACES = re.compile(r"[^\S\t]+")
_SKILLS_LABEL = re.compile(r"\bskills? ?:", re.IGNORECASE)


def read_upp_text(text: str, gear: Gear) -> Roster:
    roster = Roster()
    waiting: list[Line] = []  # the lines since the last UPP
    for number, raw in enumerate(text.split("\n"), 1):
        if len(raw) > limits.LINE:
            raise Malformed(f"A line is at most {limits.LINE:,} characters long.", number)
        line = _DECORATION.sub("", _SPACES.sub(" ", raw).strip()).strip()
        if upp := find_upp(line):
            if len(roster.units) == limits.UNITS:
                raise Malformed(f"A fight holds at most {limits.UNITS:,} units.", number)
            unit, rest = _begin(upp, number, waiting)
            _settle(roster, waiting, gear)
            roster.units.append(unit)
            waiting = [(number, rest)]
        elif NAME_LABEL.match(line) and _awaits_name(roster, waiting):
            roster.units[-1].name, about = split_name(line)
            waiting.append((number, about))
        else:
            waiting.append((number, line))
    if roster.units:
        _settle(roster, waiting, gear)
    return roster


def _awaits_name(roster: Roster, since: list[Line]) -> bool:
    """A form may give the name under the UPP."""
    return bool(roster.units) and not roster.units[-1].name and all(each for _, each in since[1:7])


def _begin(upp: re.Match[str], number: int, above: list[Line]) -> tuple[ForeignUnit, str]:
    """The character, and the rest of its line. A name on a line `above` is taken from there."""
    before, after = upp.string[: upp.start()], upp.string[upp.end() :]
    if before.endswith(("(", "[")) and after.startswith((")", "]")):
        before, after = before[:-1], after[1:]
    name, about = split_name(before)
    if not name:
        first, _, later = after.strip(EDGES).replace("\t", ",").partition(",")
        following, rest = split_name(first)
        unnamed = not following or bool(read_skills(following).skills or _LABEL.match(first))
        if (index := _name_line(above, any_line=unnamed)) is not None:
            name, about = split_name(above[index][1])
            about = "\t".join([about, *(line for _, line in above[index + 1 :])])
            del above[index:]
        elif not unnamed:
            name, after = following, f"{rest},{later}"
    return ForeignUnit(name, number, {"upp": digits_of(upp).upper()}), f"{about}\t{after}"


def _name_line(lines: list[Line], *, any_line: bool) -> int | None:
    """Which of the last few lines names the next character: `Name: …`, or else the last."""
    recent = [index for index in range(len(lines))[-6:] if lines[index][1]]
    if labelled := [index for index in recent if NAME_LABEL.match(lines[index][1])]:
        return labelled[-1]
    if not recent or not any_line:
        return None
    line = lines[recent[-1]][1]
    is_name = len(line) <= limits.NAME and not ("\t" in line or _LABEL.match(line))
    return recent[-1] if is_name and not read_skills(line).skills else None


def _settle(roster: Roster, lines: list[Line], gear: Gear) -> None:
    """Give these lines to the latest character, unless they are somebody else's."""
    if not roster.units:
        _skip(roster, lines, "comes before any UPP")
        return
    unit = roster.units[-1]
    if not unit.name:
        unit.name = _NAMELESS
        unit.remark("no name was found with this UPP.")
    end = _own_lines(lines)
    skills: list[Skill] = []
    for number, line in lines[:end]:
        found = _read_line(unit, (number, line), gear, skilled=bool(skills))
        skills += [(text_at(name, number), level) for name, level in found]
    if skills:
        unit.fields["skills"] = each_once(unit, skills)
    _skip(roster, lines[end:], "seems to be about somebody with no UPP")


def _skip(roster: Roster, lines: list[Line], why: str) -> None:
    for number, line in lines:
        if _has_words(line):
            roster.remarks.append((number, f"{quoted(line)} {why}: skipped."))


def _own_lines(lines: list[Line]) -> int:
    """How many come before one that begins another person. The first has the UPP."""
    skilled = False
    told: set[re.Pattern[str]] = set()
    for index, (_, line) in enumerate(lines):
        skills = bool(_skills_on(line).skills)
        # `Marine (F), age 34` is about the same character, unless it repeats what has been told.
        marks = {SEX, AGE} if skilled and skills else told
        if index and (_introduces(line, marks) or (skilled and _heads_more_skills(lines, index))):
            return index
        skilled = skilled or skills
        told |= {mark for mark in (SEX, AGE) if mark.search(line)}
    return len(lines)


def _introduces(line: str, marks: set[re.Pattern[str]]) -> bool:
    """Whether it has a name, and after that one of these marks or nearly a UPP."""
    if NAME_LABEL.match(line) or has_mistyped_upp(line):
        return True
    start = min((found.start() for mark in marks if (found := mark.search(line))), default=0)
    name = split_name(line[:start])[0]
    return bool(name) and not _LABEL.match(line) and not any(map(str.isdigit, name))


def _heads_more_skills(lines: list[Line], index: int) -> bool:
    """A bare name after a gap, with skills under it."""
    line = lines[index][1]
    if _has_words(lines[index - 1][1]) or not re.fullmatch(r"[^\W\d][^\d:]{0,60}", line):
        return False
    under = lines[index + 1 : index + 4]
    return "skill" not in line.lower() and any(_skills_on(each).skills for _, each in under)


def _skills_on(line: str) -> SkillList:
    plain, *listed = _SKILLS_LABEL.split(PERSONAL.sub("\t", line), maxsplit=1)
    first = _before_gear(plain, sure=False)
    if _LABEL.match(line) and not first.skills[1:]:  # as in `Ship: Type-5`
        first = SkillList([], [plain], "")
    if not listed:
        return first
    second = _before_gear(listed[0], sure=True)
    lead = plain if not first.skills and plain.split()[1:] else first.lead  # not `Service skills:`
    return SkillList(first.skills + second.skills, first.others + second.others, lead)


def _before_gear(text: str, *, sure: bool) -> SkillList:
    """After `Equipment:`, what looks like a skill is none."""
    end = label.start() if (label := GEAR_LABEL.search(text)) else len(text)
    found = read_skills(text[:end], sure=sure)
    return found._replace(others=[*found.others, text[end:]])


def _read_line(unit: ForeignUnit, numbered: Line, gear: Gear, *, skilled: bool) -> list[Skill]:
    """The line's skills. Its weapons and armour are taken, and the rest is noted."""
    number, line = numbered
    labelled = _LABEL.fullmatch(line)
    label = fold(labelled[1]).removesuffix("s") if labelled else ""
    if labelled and label in ("weapon", "armour") and label not in unit.fields:
        equip_labelled(unit, label, labelled[2], gear, number)
        return []
    skills, others, lead = _skills_on(line)
    if lead and skilled:  # a second list under a heading of its own may be anybody's
        unit.set_aside(line, number)
        return []
    if skills or not _has_words("".join(others)):
        unit.notes += PERSONAL.findall(line)  # age and sex need no remark
    else:
        others = line.split("\t")
    unequipped = (equip(unit, each, gear, number) for each in others)
    pieces = (" ".join(each.strip(EDGES).split()) for each in unequipped)
    if rest := ", ".join(filter(_has_words, pieces)):
        unit.set_aside(rest, number)
    return skills


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
