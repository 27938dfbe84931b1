"""A roll: type the faces, or let the tracker roll."""

from fractions import Fraction
from string import digits
from typing import Self

from tracker.engine.dice import split_faces
from tracker.engine.odds import bands
from tracker.engine.questions import ROLL_ALL, ROLL_ONE, TOTAL, Question, Roll
from tracker.screens.drawing.spans import Spans, clip, flow, hint, key_lines, paragraph, percent
from tracker.screens.inputs.input import CANCEL, Input, Response, Signal

_OUTCOME_INKS = ("good", "warn", "info", "violet")
_MOST_SHOWN, _MOST_BLANKS = 15, 5
_BRIEF_LABEL = 24


class DiceInput(Input):
    """Small dice are answers as they come, and a handful of large ones is a line. Either way, the
    Space between two of them rolls nothing."""

    def __init__(self, question: Question, roll: Roll) -> None:
        super().__init__(question)
        self.roll = roll
        self.fates: dict[str, Fraction] = {}  # the stakes, once they have been worked out
        pair = roll.count == 2 and not roll.each  # as with advantage, which is typed like one die
        self._by_line = roll.sides > 10 and roll.count > 1 and not pair
        self._faces: list[str] = []
        self._total: str | None = None  # while one is typed in place of the faces
        self._digits = ""  # of a face that could go on: 7 on a d20 is 7, but 1 may begin 17
        self._after_face = bool(roll.given)  # and so a separator may come
        self._ended_by_face = False

    def carry_on(self, before: Self) -> None:
        """Dice of another size, or the next unit's, may be typed in the same breath."""
        self._after_face |= before._ended_by_face and before.question.key == self.question.key

    @property
    def ended_itself(self) -> bool:
        """At its last face, so that an Enter typed out of habit falls on whatever comes next."""
        return self._ended_by_face

    def clear(self) -> None:
        self._faces, self._digits, self._total = [], "", None

    def press(self, key: str) -> Response:
        if self._total is not None:
            return self._add_to_total(self._total, key)
        if key == TOTAL and self.roll.totalled and not self._line:
            self._total = ""
            return Signal.TAKEN
        if len(key) == 1 and key in digits:
            self._add_digit(key)
            self._ended_by_face = bool(self._faces) and not self._by_line
            return self._line if self._ended_by_face else Signal.TAKEN
        if key == ROLL_ALL:
            return f"{self._line} {ROLL_ALL}"
        if key in (" ", ",") and self._after_face and not self._line:
            self._after_face = False
            return Signal.TAKEN
        if key == " " and not self._line:
            return " ".join([ROLL_ONE] * self.roll.count)
        if key in (" ", "enter") or (key == "," and self._line):
            self._end_face()
            return self._line if len(self._faces) == self.roll.count else Signal.TAKEN
        if key == "backspace" and self._line:
            self._faces, self._digits = self._faces if self._digits else self._faces[:-1], ""
            return Signal.TAKEN
        return super().press(key)

    def _add_to_total(self, total: str, key: str) -> Response:
        if key == "enter" and total:
            return f"{TOTAL}{total}"
        if key == "backspace":
            self._total = total[:-1] if total else None
        elif len(key) == 1 and key in digits:
            self._total = total + key
        else:
            return super().press(key)
        return Signal.TAKEN

    @property
    def _line(self) -> str:
        return " ".join([*self._faces, self._digits]).strip()

    @property
    def whole_faces(self) -> str:
        """Those of a line that are typed, and that the die could show."""
        return " ".join(face for face in self._faces if 0 < int(face[:9]) <= self.roll.sides)

    @property
    def _full(self) -> bool:
        return len(self._faces) >= self.roll.count

    def _add_digit(self, digit: str) -> None:
        if self._by_line and int(self._digits + digit) > self.roll.sides:
            self._end_face()
        self._digits += digit
        if _is_whole(self._digits, self.roll.sides):
            self._end_face()

    def _end_face(self) -> None:
        if self._digits:
            self._faces, self._digits = [*self._faces, self._digits], ""

    @property
    def lacks_only_enter(self) -> bool:
        """Its last face is such as a d20's 2, which could have gone on."""
        return bool(self._digits.strip("0")) and len(self._faces) == self.roll.count - 1

    @property
    def begun(self) -> bool:
        return bool(self._line or self._total)

    def paste(self, text: str) -> bool:
        faces = split_faces(text)
        if usable := bool(faces) and all(face.isascii() and face.isdigit() for face in faces):
            self._end_face()
            self._faces += faces
        return usable

    def lines(self, width: int, height: int) -> list[Spans]:
        """The dials keep their place at the bottom when the stakes arrive, if there is room."""
        prompt = paragraph(self.question.prompt, "plain bold", width, 2)[: 1 + (height > 3)]
        room = height - len(prompt)
        upper = [*self._typing(), *band_items(self.roll), *self._stakes()]
        dials = self.dial_hints()
        above = flow(upper, width)
        for keys in ([*dials, CANCEL], dials):
            if (gap := room - len(above) - len(below := flow(keys, width))) >= 0:
                return [*prompt, *above, *[Spans()] * gap, *below]
        # A dial that is not seen is not used, so the rest gives way to them.
        brief = self.dial_hints(_BRIEF_LABEL)
        typing, outcomes = self._typing(), band_items(self.roll)
        for items in (*([*upper, *e] for e in (dials, brief)), [*typing, *outcomes, *brief]):
            if len(lines := flow(items, width)) <= room:
                return [*prompt, *lines]
        return [*prompt, *key_lines([typing[0], *outcomes, *brief], width, room)]

    def _typing(self) -> list[Spans]:
        """The faces so far, the cursor, and a blank for each of a few more."""
        if self._total is not None:
            typed: Spans = [
                ("Total ", "plain"),
                (self._total, "plain bold"),
                (" ", "plain reverse"),
            ]
            return [typed, hint("Enter", "done"), hint("Backspace", "back to faces", "quiet")]
        faces = [*map(str, self.roll.given), *self._faces]
        count = self.roll.count + len(self.roll.given)
        blanks = count - len(faces) - 1
        found: list[Spans] = [
            [
                (f"Type {count if count > 1 else ''}d{self.roll.sides} ", "plain"),
                (" ".join([*faces[-_MOST_SHOWN:], self._digits]), "plain bold"),
                (" ", "plain reverse"),
                (" _" * blanks if blanks <= _MOST_BLANKS else f" {blanks + 1} to go", "quiet"),
            ]
        ]
        if not self._line:
            twice = "twice " * self._after_face
            found.append(hint("Space", twice + ("rolls the rest" if faces else "rolls")))
        elif (extra := len(self._line.split()) - self.roll.count) > 0:
            found.append(hint("Backspace", f"{extra} too many", "bad"))
        elif self._digits or self._full:
            found.append(hint("Enter", "done" if blanks <= 0 else f"if it is {self._digits}"))
        if self.roll.totalled and not self._line:
            found.append(hint(TOTAL, "total"))
        if not self._full and (count > 2 or self._by_line or not self.question.dials):
            found.append(hint(ROLL_ALL, "rolls the rest" if self._line else "rolls all"))
        return found

    def _stakes(self) -> list[Spans]:
        likeliest_first = sorted(self.fates.items(), key=lambda fate: -fate[1])
        fates = [f"{name} {percent(chance)}" for name, chance in likeliest_first if name]
        if not (self.roll.stakes and fates):
            return []
        return [[(f"{clip(self.roll.stakes.label, 24)}: ", "quiet"), (", ".join(fates), "bad")]]


def _is_whole(face: str, sides: int) -> bool:
    """Whether no digit could follow. A d10 shows 10 as 0, and percentile dice show 100 as 00."""
    longest = 2 if face.startswith("0") else len(str(sides))
    return sides <= 10 or int(face) * 10 > sides or len(face) >= longest


def band_items(roll: Roll) -> list[Spans]:
    """Each outcome with its faces and chance, and how many to expect where each die counts."""
    found = bands(roll)
    items: list[Spans] = []
    for index, band in enumerate(found):
        ink = _OUTCOME_INKS[index % len(_OUTCOME_INKS)]
        text = f" {band.faces} {percent(band.chance)}"
        if roll.each and roll.count > 1:
            text += f" (expect {float(band.chance * roll.count):.1f})"
        items.append([(band.outcome.upper(), f"{ink} bold"), (text, "plain")])
    return items
