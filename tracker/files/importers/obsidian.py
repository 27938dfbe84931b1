"""The `encounter` blocks of Obsidian's Initiative Tracker, in a note or by themselves."""

import re
from collections.abc import Iterable, Iterator, Mapping

from tracker.engine.dice import read_dice
from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import inline
from tracker.engine.state import PARTY
from tracker.engine.text import fold
from tracker.engine.tree import Tree, as_pairs, line_of, located
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.importers.foreign_units import ForeignUnit, Roster

_FENCE = re.compile(r"([ \t>]{0,20})(?:`{3,9}|~{3,9}) ?([\w-]{0,30})\s*")
_BLOCK = re.compile(r"^[ \t>]{0,20}(?:`{3,9}|~{3,9}) ?encounter|^creatures ?:", re.I | re.M)
_INLINE = re.compile(r"`encounter:", re.IGNORECASE)
_COUNT = re.compile(r"[0-9]{1,9}|[0-9]{0,3}[dD][0-9]{1,3}(?: ?[+-] ?[0-9]{1,3})?")
_COUNTED = re.compile(rf"({_COUNT.pattern})(?: ?: ?| )(.+)")  # `3: Thug` or `3 Thug`
_IN_ORDER = ("hp", "ac", "mod", "xp")  # after the name, in `Thug, 11, 12, 1`
_FLAGS = ("hidden", "ally", "friendly", "friend")
_FOR_DISPLAY = ("hide", "xp", "rollhp")


def has_block(text: str) -> bool:
    return bool(_BLOCK.search(text))


def read_blocks(text: str, templates: Iterable[str] = ()) -> list[Roster]:
    """The library's `templates` stand in for the vault's bestiary."""
    bestiary = {fold(name): name for name in templates}
    lines = text.split("\n")
    rosters = [_read_block(start, body, bestiary) for start, body in _blocks(lines)]
    for number, line in enumerate(lines, 1):
        if rosters and _INLINE.search(line):
            rosters[0].remarks.append((number, "An inline `encounter:` is not a block: skipped."))
    return rosters


def _blocks(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each encounter's lines, with the number of those before it. `---` parts two in a block."""
    fences = [_FENCE.fullmatch(line) for line in lines]
    fenced = any(each and each[2].lower().startswith("encounter") for each in fences)
    margin, start = (None if fenced else 0), 0
    body: list[str] = []
    for number, (line, fence) in enumerate(zip(lines, fences, strict=True), 1):
        if margin is None:
            if fence and fence[2].lower().startswith("encounter"):
                margin, start = len(fence[1]), number  # a block may be inside a quoted callout
        elif fence or line[margin:].strip() == "---":
            if any(body):
                yield start, body
            margin, start, body = (None if fence and fenced else margin), number, []
        else:
            body.append(line[margin:].expandtabs(4))  # Obsidian's editor indents with tabs
    if any(body):
        yield start, body


def _read_block(start: int, body: list[str], bestiary: Mapping[str, str]) -> Roster:
    roster = Roster(line=start or 1)
    try:
        pairs = as_pairs(parse_yaml("\n".join(body), start + 1), "An encounter block")
    except Malformed as error:
        roster.remarks.append((error.line, f"This block was skipped. {error}"))
        return roster
    for key, tree in pairs.items():
        if fold(key) == "name" and isinstance(tree, str):
            roster.name = tree
        elif fold(key) == "creatures":
            for entry in filter(None, tree if isinstance(tree, list) else [tree]):
                _add_creature(roster, entry, bestiary)
        elif tree and inline(tree).lower() not in ("false", "none"):
            where = "" if fold(key) in _FOR_DISPLAY else " The file does not hold what it names."
            setting = quoted(f"{key}: {inline(tree)}")
            roster.remarks.append((line_of(key), f"{setting} was skipped.{where}"))
    return roster


def _add_creature(roster: Roster, entry: Tree, bestiary: Mapping[str, str]) -> None:
    unit = _read_creature(entry, bestiary)
    if unit is None:
        text = f"{quoted(inline(entry))} is not a creature: skipped."
        roster.remarks.append((line_of(entry), text))
    elif unit.fields.get("count") == "0":
        roster.remarks.append((unit.line, f"{quoted(unit.name)} has a count of 0: skipped."))
    else:
        roster.units.append(unit)


def _read_creature(entry: Tree, bestiary: Mapping[str, str]) -> ForeignUnit | None:
    count, creature = "1", entry
    if isinstance(entry, dict) and (key := next(filter(_COUNT.fullmatch, entry), None)):
        siblings = {other: tree for other, tree in entry.items() if other != key}
        count, creature = key, entry[key] or siblings
        if entry[key] and siblings:
            return None
    elif isinstance(entry, str) and (counted := _COUNTED.fullmatch(entry)):
        count, creature = counted.groups()
    stats = _stats(creature)
    kind, name = (inline(_first(stats.pop(key, ""))).strip("[] ") for key in ("creature", "name"))
    if not (name or kind):
        return None
    unit = ForeignUnit(name or kind, line_of(entry), notes=[kind] if name else [])
    if template := bestiary.get(fold(kind or name)):
        unit.fields["template"], unit.notes = template, []
    if count != "1":
        with located(entry):
            unit.fields["count"] = _number(count, "count", unit)
    _read_stats(unit, stats)
    return unit


def _first(tree: Tree) -> Tree:
    """YAML reads the link `[[Thug]]` as a list in a list."""
    return _first(tree[0]) if isinstance(tree, list) and tree else tree


def _stats(creature: Tree) -> dict[str, Tree]:
    """From a map, from `Thug, 11, 12, hidden`, or from `[[Thug, Bruno], 11, 12]`."""
    if isinstance(creature, dict):
        return {fold(key): tree for key, tree in creature.items()}
    first, *rest = (creature.split(",") if isinstance(creature, str) else creature) or [""]
    stats: dict[str, Tree] = {"creature": first}
    if isinstance(first, list) and first[1:]:
        stats["name"] = first[1]
    words = [inline(each).strip() for each in rest]
    if isinstance(creature, list) and words and _is_name(words[0]):
        stats["name"] = words.pop(0)
    stats |= {fold(word): "yes" for word in words if fold(word) in _FLAGS}
    values = [word for word in words if fold(word) not in _FLAGS]
    stats |= dict(zip(_IN_ORDER, values, strict=False))
    return {**stats, "also": ", ".join(values[len(_IN_ORDER) :])}


def _is_name(word: str) -> bool:
    return any(map(str.isalpha, word)) and not _COUNT.fullmatch(word) and fold(word) not in _FLAGS


def _number(text: str, what: str, unit: ForeignUnit) -> str:
    if text.isdigit():
        return str(int(text))
    dice = read_dice(text)
    average = max(1, dice.number * (dice.sides + 1) // 2 + dice.plus)
    unit.remark(f"the {what} is {text}, so it has the average, {average}. Change it if you roll.")
    return str(average)


def _read_stats(unit: ForeignUnit, stats: dict[str, Tree]) -> None:
    missing = [key.upper() for key in ("hp", "ac") if not stats.get(key)]
    if missing and "template" not in unit.fields:
        unit.remark(f"no {' or '.join(missing)} is given, so the default stands.")
    for key, tree in stats.items():
        if key == "hp" and isinstance(tree, str) and _COUNT.fullmatch(tree):
            with located(tree):
                unit.fields[key] = _number(tree, "HP", unit)
        elif key in ("hp", "ac", "hidden"):
            unit.fields[key] = tree
        elif key in _FLAGS and inline(tree).lower() in ("yes", "true"):
            unit.fields["side"] = PARTY
        elif tree and not (key in _FLAGS and inline(tree).lower() in ("no", "false")):
            label = {"mod": "initiative modifier", "xp": "XP"}.get(key, key)
            unit.set_aside(f"{label} {inline(tree)}")
