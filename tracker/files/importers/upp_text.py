"""Traveller characters as generators and forums print them.

A line with a UPP begins a character, and the lines up to the next one are about that character.
"""

import re

from tracker.engine import limits
from tracker.engine.errors import Malformed, quoted
from tracker.engine.text import fold
from tracker.engine.tree import text_at
from tracker.files.importers.foreign_units import ForeignUnit, Roster
from tracker.files.importers.gear import Gear, equip
from tracker.files.importers.skills import read_skills

_CANDIDATE = re.compile(
    r"(?P<label>\bUPP\b[ :=]{0,4})?(?<![\w$£€])(?<![0-9][.,])"
    r"(?P<upp>[0-9A-Z]{6}(?:-[0-9A-Z])?)(?![\w-]|[.,][0-9]{3}\b)",
    re.IGNORECASE,
)
# A name and then a digit too few or too many, but not a round sum or a world's code.
_NEARLY = re.compile(r"\D{3,120}?\b(?=[A-F]*[0-9])(?:[0-9A-F]{5}|[0-9A-F]{7})\b(?<!00)(?!-)")
_CASH_BEFORE = re.compile(r"(?:\b[mk]?cr|credits?|cash|funds|pension|[$£€])[ .:]*$", re.IGNORECASE)
_CASH_AFTER = re.compile(r" ?(?:cr|credits?)\b(?![ .]?[0-9])", re.IGNORECASE)
_PERSONAL = re.compile(
    r"[\[(](?:[MFX]|male|female)[\])]|\bage:? {0,3}[0-9]{1,3}\b|\b[0-9]{1,2} terms?\b"
    r"|\b[0-9]{1,3} (?:yrs?|years?)\b\.?(?: old)?",
    re.IGNORECASE,
)
_CAREER = re.compile(r", (?=[a-z])")  # as in `Ana Reyes, navy`, but not `Ana Reyes, Jr.`
_DECORATION = re.compile(r"^(?:[-*•>#]{1,6} |[0-9]{1,3}[.)] )|\*\*|`|\[/?[biu]\]")
_LABEL = re.compile(r"([A-Za-z]{2,12}) ?:(.*)")
_SPACES = re.compile(r"[^\S\t]+")
_NAME_LABEL = re.compile(r"^name ?:", re.IGNORECASE)
_EDGES = " \t,;:|-–—"
_SKILLS_LABEL = re.compile(r"\bskills? ?:", re.IGNORECASE)


def read_upp_text(text: str, gear: Gear) -> Roster:
    roster = Roster()
    waiting: list[tuple[int, str]] = []  # the lines since the last UPP
    for number, raw in enumerate(text.split("\n"), 1):
        if len(raw) > limits.LINE:
            raise Malformed(f"A line is at most {limits.LINE:,} characters long.", number)
        line = _DECORATION.sub("", _SPACES.sub(" ", raw).strip()).strip()
        upps = [match for match in _CANDIDATE.finditer(line) if _is_upp(match)]
        if not upps:
            waiting.append((number, line))
            continue
        if len(roster.units) == limits.UNITS:
            raise Malformed(f"A fight holds at most {limits.UNITS:,} units.", number)
        unit, rest = _begin(max(upps, key=lambda each: bool(each["label"])), number, waiting)
        _settle(roster, waiting, gear)
        roster.units.append(unit)
        waiting = [(number, rest)]
    if roster.units:
        _settle(roster, waiting, gear)
    return roster


def is_upp(text: str) -> bool:
    match = _CANDIDATE.fullmatch(text)
    return bool(match and _is_upp(match))


def _is_upp(match: re.Match[str]) -> bool:
    """Six letters and digits may as well be a word, or money."""
    token, line = match["upp"][:6], match.string
    if match["label"]:
        return True
    if token.isdigit():
        before = line[max(0, match.start() - 16) : match.start()]
        cash = _CASH_BEFORE.search(before) or _CASH_AFTER.match(line, match.end())
        return not cash and not token.endswith("0000")
    digits = sum(map(str.isdigit, token))
    if re.fullmatch(r"[0-9A-Fa-f]+", token):
        return digits > 0 or token.isupper()
    return digits > 1 and token.isupper() and not re.search("[IO]|CR|KG|KM|MM", token)


def _begin(
    upp: re.Match[str], number: int, above: list[tuple[int, str]]
) -> tuple[ForeignUnit, str]:
    """The character, and the rest of its line. A name on a line `above` is taken from there."""
    before, after = upp.string[: upp.start()], upp.string[upp.end() :]
    if before.endswith(("(", "[")) and after.startswith((")", "]")):
        before, after = before[:-1], after[1:]
    name, about = _split_name(before)
    if not name:
        first, _, later = after.strip(_EDGES).replace("\t", ",").partition(",")
        following, rest = _split_name(first)
        unnamed = not following or bool(read_skills(following)[0]) or bool(_LABEL.match(following))
        if (index := _name_line(above, any_line=unnamed)) is not None:
            name, about = _split_name(above[index][1])
            about = "\t".join([about, *(line for _, line in above[index + 1 :])])
            del above[index:]
        elif not unnamed:
            name, after = following, f"{rest},{later}"
    unit = ForeignUnit(name or "Traveller", number, {"upp": upp["upp"].upper()})
    if not name:
        unit.remark("no name was found with this UPP.")
    return unit, f"{about}\t{after}"


def _split_name(text: str) -> tuple[str, str]:
    text = _NAME_LABEL.sub("", text).strip(_EDGES)
    ends = [found.start() for each in (_PERSONAL, _CAREER) if (found := each.search(text))]
    end = min(ends, default=len(text))
    return " ".join(text[:end].strip(_EDGES).strip('"').split()), text[end:]


def _name_line(lines: list[tuple[int, str]], *, any_line: bool) -> int | None:
    """Which of the last few lines names the next character: `Name: …`, or else the last."""
    recent = [index for index in range(len(lines))[-6:] if lines[index][1]]
    if labelled := [index for index in recent if _NAME_LABEL.match(lines[index][1])]:
        return labelled[-1]
    if not recent or not any_line:
        return None
    line = lines[recent[-1]][1]
    is_name = len(line) <= limits.NAME and not ("\t" in line or _LABEL.match(line))
    return recent[-1] if is_name and not read_skills(line)[0] else None


def _settle(roster: Roster, lines: list[tuple[int, str]], gear: Gear) -> None:
    """Give these lines to the latest character."""
    skills: dict[str, tuple[str, str]] = {}
    stranger = False  # whether these lines are about somebody whose UPP is mistyped
    for number, line in lines:
        if not any(map(str.isalnum, line)):
            stranger = False
            continue
        if not roster.units:
            roster.remarks.append((number, f"{quoted(line)} comes before any UPP: skipped."))
            continue
        unit = roster.units[-1]
        if stranger := stranger or (number != unit.line and bool(_NEARLY.match(line))):
            unit.set_aside(line, number)
            continue
        for name, level in _read_line(unit, line, number, gear):
            if skills.setdefault(fold(name), (name, level))[1] != level:
                unit.set_aside(f"{name}-{level}, listed twice", number)
    if skills:
        roster.units[-1].fields["skills"] = dict(skills.values())


def _read_line(unit: ForeignUnit, line: str, number: int, gear: Gear) -> list[tuple[str, str]]:
    """The line's skills. Its weapon or armour is set, and the rest is noted."""
    labelled = _LABEL.fullmatch(line)
    label = fold(labelled[1]).removesuffix("s") if labelled else ""
    if labelled and label in ("weapon", "armour") and label not in unit.fields:
        rest = equip(unit, labelled[2], gear, number).strip(_EDGES)
        if label not in unit.fields:
            unit.fields[label] = text_at(rest, number)
        elif rest:
            unit.set_aside(rest, number)
        return []
    plain, *listed = _SKILLS_LABEL.split(_PERSONAL.sub("\t", line), maxsplit=1)
    skills, others = ([], [plain]) if label else read_skills(plain)
    for each in listed:
        more, odd = read_skills(each, sure=True)
        skills, others = skills + more, others + odd
    if skills or not any(map(str.isalnum, "".join(others))):
        unit.notes += _PERSONAL.findall(line)  # age and sex need no remark
    else:
        others = line.split("\t")
    unequipped = (equip(unit, each, gear, number) for each in others)
    pieces = (" ".join(each.strip(_EDGES).split()) for each in unequipped)
    if rest := ", ".join(each for each in pieces if any(map(str.isalnum, each))):
        unit.set_aside(rest, number)
    return skills
