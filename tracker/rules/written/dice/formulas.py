"""Dice and modifiers added together, as in `2D + skill - cover`. Each term names itself."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.effects.expressions import LONGEST, expression
from tracker.effects.scene import Getter, Scene
from tracker.effects.scope import KINDS, DiceText, Scope
from tracker.engine import limits
from tracker.engine.dice import check_count, read_parts
from tracker.engine.errors import Malformed, quoted
from tracker.engine.text import clean, signed
from tracker.rules.written.dice.handfuls import Die, Handful

_DICE = re.compile(r"(?:([0-9]+|\(.+\)) ?|([a-z][\w.]*) )?d([0-9]+|%|\(.+\))?", re.IGNORECASE)
_WAYS = re.compile(
    r" (twice|repeated|unmodified|exploding|edge|counting under|counting)\b", re.IGNORECASE
)
_WORD = r"(?!(?:if|else|and|or|not|is|in)\b)[A-Za-z][\w.]*"
_NAME = re.compile(rf'(?<![\w"]){_WORD}(?: {_WORD})*(?![\w(])')
_AWAITS_A_NUMBER = re.compile(r"[\w)\]] edge ?$", re.IGNORECASE)  # as in `d20 edge -1`
_MOST_DICE = 100
_LONGEST_LABEL = 20
_POINTS, _RIVAL, _THROWN = map(attrgetter, ("points", "rival", "thrown"))


class Modifier(Struct, frozen=True):
    points: int
    name: str = ""
    type: str = ""

    def __str__(self) -> str:
        return f"{signed(self.points)} {self.name}".strip()


class Cast(Struct):
    """What a formula comes to, before its dice fall."""

    dice: list[Handful]
    modifiers: list[Modifier]

    def __str__(self) -> str:
        return self._spelt(list(map(str, self.dice)))

    @property
    def plus(self) -> int:
        return sum(map(_POINTS, self.modifiers))

    def gathered(self) -> "Cast":
        """For a sum: plain dice of one size and type are one handful, as at a table."""
        dice = self.dice[:1]
        for each in self.dice[1:]:
            plain = Handful(each.number, each.sides, type=each.type)
            if each == plain == replace(dice[-1], number=each.number):
                each = replace(each, number=each.number + dice.pop().number)
            dice.append(each)
        return Cast(dice, self.modifiers) if self.dice[1:] else self

    def natural(self, fallen: Sequence[Sequence[Die]]) -> int:
        totals = list(map(Handful.total, self.dice, fallen))
        if not any(map(_RIVAL, self.dice)):
            return sum(totals)
        by_rival = {
            rival: [n for each, n in zip(self.dice, totals, strict=True) if each.rival == rival]
            for rival in (0, 1, -1)
        }
        return sum(by_rival[0]) + max(by_rival[1], default=0) + min(by_rival[-1], default=0)

    def working(self, fallen: Sequence[Sequence[Die]]) -> str:
        """`3+4 +2 skill = 9`."""
        text = self._spelt(list(map(Handful.working, self.dice, fallen)))
        total = signed(self.natural(fallen) + self.plus).lstrip("+")
        plain = not (self.modifiers or self.dice[1:]) and text.split()[0] == total
        return text if plain or text == total else f"{text} = {total}"

    def _spelt(self, dice: list[str]) -> str:
        terms = []
        for rival, run in groupby(zip(self.dice, dice, strict=True), lambda pair: pair[0].rival):
            if rival:
                among = " and ".join(text for _, text in run)
                terms.append(f"+{'best' if rival > 0 else 'worst'} of {among}")
            else:
                terms += (f"{'+' if each.sign > 0 else '−'}{text}" for each, text in run)
        terms += (str(each) for each in self.modifiers if each.points)
        return " ".join(terms).removeprefix("+") or "0"


_Term = Callable[[Scene, Cast], None]


class _Number(Struct):
    """A term with no dice."""

    sign: int
    get: Getter
    name: str

    def points(self, scene: Scene) -> int:
        return self.sign * int(self.get(scene) or 0)

    def __call__(self, scene: Scene, cast: Cast) -> None:
        cast.modifiers.append(Modifier(self.points(scene), self.name))


class Formula:
    def __init__(self, terms: list[_Term]) -> None:
        self._terms = terms
        # If it is one number, that can be had without a cast.
        self.number = terms[0].points if isinstance(terms[0], _Number) and not terms[1:] else None

    def __call__(self, scene: Scene) -> Cast:
        found = Cast([], [])
        for term in self._terms:
            term(scene, found)
        check_count(sum(map(_THROWN, found.dice)))
        return found


def formula(text: str, scope: Scope) -> Formula:
    if not (text := re.sub(r"(counting [0-9]+)\+", r"\1", " ".join(clean(text).split()))):
        raise Malformed("Dice or a number is needed here.")
    if len(text) > LONGEST:
        raise Malformed(f"An expression is at most {LONGEST} characters long.")
    text = re.sub(r"(?<=[0-9)])!(?!=)", " exploding", text)
    return Formula([_term(piece, sign, scope) for sign, piece in _pieces(text)])


def _outside_brackets(text: str) -> str:
    """With all that is within brackets or quotes blotted out."""
    blotted, depth = "", 0
    for piece in re.findall(r'"[^"]*"|.', text):
        depth += piece in ("(", "[")
        blotted += "_" * len(piece) if depth or piece[1:] else piece
        depth -= piece in (")", "]")
    return blotted


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    bare = _outside_brackets(text)
    cuts = [m.start(1) for m in re.finditer(r"(?:^|[^-+−*/% ]) ?([-+−])", bare)]
    cuts = [each for each in cuts if not _AWAITS_A_NUMBER.search(bare, 0, each)]
    if " if " in bare:
        cuts = []
    for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        if piece := text[start:end].strip():
            signed_ = start in cuts and piece[0] in "+-−"
            yield -1 if signed_ and piece[0] != "+" else 1, piece[signed_:].strip()


def _term(text: str, sign: int, scope: Scope) -> _Term:
    if sign > 0 and (rivals := _rivals(text, scope)):
        return rivals
    marks = list(_WAYS.finditer(_outside_brackets(text)))
    head = text[: marks[0].start()] if marks else text
    if head.endswith(tuple("*/%")) and not _DICE.fullmatch(head):  # as in `2 * edge`
        head, marks = text, []
    ends = [*(each.start() for each in marks[1:]), len(text)]
    ways = {m[1].lower(): text[m.end() : end].strip() for m, end in zip(marks, ends, strict=False)}
    times = expression(ways.pop("repeated"), scope, int).get if "repeated" in ways else None
    if match := _DICE.fullmatch(head):
        return _thrown(_repeated(_written(match, scope), times), _ways(ways, scope), sign)
    found = expression(head, scope)
    if found.kind is DiceText:
        parts = _repeated(partial(_parts_of, found.get, "unmodified" in ways), times)
        return _thrown(parts, _ways(ways, scope), sign)
    if found.kind not in (int, bool) or marks:
        needed = "dice are" if marks else "dice or a number is"
        raise Malformed(f"{quoted(head)} is {KINDS[found.kind]}, and {needed} needed.")
    return _Number(sign, found.get, _label(head))


def _label(text: str) -> str:
    """`skill`, `body/2`; or for one that is long, the first thing that it names."""
    brief = re.sub(r"\b\w+\.(?=[A-Za-z])|\[.*\]", "", text).replace("_", " ")
    brief = re.sub(r" ?([*/]) ?", r"\1", brief).replace("*", "×")
    if not (named := _NAME.search(brief)):
        return ""
    return brief if len(brief) <= _LONGEST_LABEL and " if " not in brief else named[0]


def _rivals(text: str, scope: Scope) -> _Term | None:
    """`max(d8 exploding, d6 exploding)`, unless those are plain numbers."""
    if not re.fullmatch(r"(max|min) ?_+", _outside_brackets(text), re.IGNORECASE):
        return None
    inner = text[text.index("(") + 1 : -1]
    cuts = [-1, *(m.start() for m in re.finditer(",", _outside_brackets(inner))), len(inner)]
    pieces = [inner[start + 1 : end].strip() for start, end in pairwise(cuts)]
    if not any(_is_dice(each, scope) for each in pieces):
        return None
    if not all(_is_dice(each, scope) for each in pieces):
        raise Malformed("max and min take dice or numbers, and not both.")
    terms, rival = [_term(each, 1, scope) for each in pieces], 1 if text[1] in "aA" else -1

    def add(scene: Scene, cast: Cast) -> None:
        own = Cast([], [])
        for term in terms:
            term(scene, own)
        cast.dice.extend(replace(each, rival=rival) for each in own.dice)

    return add


def _is_dice(text: str, scope: Scope) -> bool:
    mark = _WAYS.search(_outside_brackets(text))
    head = text[: mark.start()] if mark else text
    return bool(_DICE.fullmatch(head)) or expression(head, scope).kind is DiceText


def _written(match: re.Match[str], scope: Scope) -> Getter:
    number = expression(match[1] or match[2] or "1", scope, int).get
    sides = expression((match[3] or "6").replace("%", "100"), scope, int).get
    if (match[1] or "").isdecimal() and int(match[1]) > _MOST_DICE:
        raise Malformed(f"At most {_MOST_DICE} dice are thrown at once.")
    if (match[3] or "").isdecimal() and not 2 <= int(match[3]) <= limits.SIDES_OF_A_DIE:
        raise Malformed(f"A die has 2 to {limits.SIDES_OF_A_DIE:,} sides.")

    def parts(scene: Scene) -> Any:
        faces = max(2, min(int(sides(scene) or 0), limits.SIDES_OF_A_DIE))
        return [((min(int(number(scene) or 0), _MOST_DICE), faces, 0), "")]

    return parts


def _parts_of(spelt: Getter, unmodified: bool, scene: Scene) -> Any:
    parts = read_parts(spelt(scene) or "")
    return [((n, sides, 0), kind) for (n, sides, _), kind in parts] if unmodified else parts


def _repeated(parts: Getter, times: Getter | None) -> Getter:
    """So many times over, modifiers and all."""

    def all_of_them(scene: Scene) -> Any:
        if not (n := min(max(0, int((times and times(scene)) or 0)), _MOST_DICE)):
            return ()
        return [((dice * n, sides, plus * n), kind) for (dice, sides, plus), kind in parts(scene)]

    return all_of_them if times else parts


def _ways(written: dict[str, str], scope: Scope) -> Callable[[Scene, Handful], Handful]:
    """What follows the dice: how they are thrown and read."""
    places = {"edge": "edge", "counting": "least", "counting under": "most"}
    numbers = {
        places[word]: expression(text, scope, int).get
        for word, text in written.items()
        if word in places
    }
    for word, text in written.items():
        if text and word not in places:
            raise Malformed(f"{quoted(text)} cannot follow {word}.")
    times, exploding = 1 + ("twice" in written), "exploding" in written

    def apply(scene: Scene, handful: Handful) -> Handful:
        own: dict[str, Any] = {"number": handful.number * times, "exploding": exploding}
        for place, get in numbers.items():
            own[place] = int(get(scene) or 0)
        return replace(handful, **own)

    return apply if written else lambda scene, handful: handful


def _thrown(parts: Getter, ways: Callable[[Scene, Handful], Handful], sign: int) -> _Term:
    def add(scene: Scene, cast: Cast) -> None:
        for (number, sides, plus), type_ in parts(scene):
            handful = ways(scene, Handful(max(0, number), sides, sign=sign, type=type_))
            if handful.number or (handful.counts and not plus):
                cast.dice.append(handful)
            if plus:
                cast.modifiers.append(Modifier(sign * plus, "", type_))

    return add
