"""A map as text: rows of marks, or for squares the ruled form, with edges between them.

+-+-+-+
|. .D#|
+-+-+-+
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import Field
from tracker.engine.meanings import Place
from tracker.engine.tree import Tree, as_text, line_of
from tracker.space.cells import LARGEST

OPEN, OBSTACLE, VOID, SPECIAL = ".", "#", "_", "~"
NO_EDGE, WALLS = " ", "-|"  # a wall's mark is `WALLS[upright]`
DOORS = {"D": "door", "I": "iris", "H": "hatch"}  # shut; in lower case they are open
_EDGES = NO_EDGE + WALLS + "".join(DOORS) + "".join(DOORS).lower()
SCENERY = ("map", "scale", "rooms")  # the fields of a fight that go with its drawing
_TOO_LARGE = f"is past the limit: a map is at most {LARGEST} by {LARGEST}."


class Grid(NamedTuple):
    """What a game's maps are made of."""

    ruled: bool  # squares, and not hexes
    grounds: Mapping[str, str]  # their marks, by the game's names for them
    figures: str  # the pattern of the marks that are numbers
    advice: str  # on what a mark may be

    @property
    def cells(self) -> str:
        return "squares" if self.ruled else "hexes"

    def is_mark(self, text: str) -> bool:
        return text in self.grounds.values() or bool(re.fullmatch(self.figures, text))

    def field(self) -> Field:
        return Field(f"{self.cells}, as a block of text", read=self.read, write=trimmed)

    def read(self, tree: Tree) -> str:
        """The drawing, checked and made regular."""
        text = as_text(tree, "map")
        lines = [_Line(tree, index, line.rstrip()) for index, line in enumerate(text.split("\n"))]
        if not (drawn := [line for line in lines if line.text]):
            return ""
        if not drawn[1:] and not (self.ruled and "\n" in text):
            raise Malformed(
                "The map has one row. Begin it with 'map: |', and give each row a line."
            )
        if not drawn[0].text.lstrip().startswith("+"):
            return _read_rows(self, drawn).text
        if not self.ruled:
            raise drawn[0].error("is ruled, for squares. This game's maps are rows of hexes.")
        return _read_ruled(self, lines[drawn[0].number : drawn[-1].number + 1]).text


SQUARES = Grid(
    True,
    {"open": OPEN, "obstacle": OBSTACLE, "void": VOID, "rough": SPECIAL},
    "[1-9]",
    "A square is . # _ ~ or a digit.",
)


class Sketch:
    """A map that can be changed. Cell (x, y) is `marks[2y + 1][2x + 1]`, with its edges around."""

    def __init__(self, grid: Grid, columns: int, rows: int) -> None:
        self.grid, self.columns, self.rows = grid, columns, rows
        between, through = ["+", NO_EDGE] * columns + ["+"], [NO_EDGE, OPEN] * columns + [NO_EDGE]
        self.marks = [list(through if y % 2 else between) for y in range(2 * rows + 1)]

    @classmethod
    def of(cls, grid: Grid, drawing: str) -> "Sketch":
        """From one that has been made regular."""
        lines = drawing.splitlines()
        if not grid.ruled:
            return cls.of_rows(grid, [line.split() for line in lines])
        sketch = cls(grid, len(lines[0]) // 2, len(lines) // 2)
        sketch.marks = [list(line) for line in lines]
        return sketch

    @classmethod
    def of_rows(cls, grid: Grid, rows: list[list[str]]) -> "Sketch":
        sketch = cls(grid, len(rows[0]), len(rows))
        for marks, row in zip(sketch.marks[1::2], rows, strict=True):
            marks[1::2] = row
        return sketch

    @property
    def text(self) -> str:
        """In the ruled form all lines are of one length, so an edit moves nothing after it."""
        if self.grid.ruled:
            return "".join("".join(line) + "\n" for line in self.marks)
        rows = enumerate(self.marks[1::2])
        return "".join(" " * (y % 2) + " ".join(line[1::2]) + "\n" for y, line in rows)

    def mark(self, spot: Place) -> str:
        return self.marks[spot[1]][spot[0]]

    def paint(self, at: Place, mark: str) -> None:
        self.marks[2 * at[1] + 1][2 * at[0] + 1] = mark

    def rule(self, spot: Place, mark: str) -> None:
        """Set an edge, given its place among the marks."""
        x, y = spot
        self.marks[y][x] = WALLS[y % 2] if mark in WALLS else mark

    def resized(self, columns: int, rows: int) -> "Sketch":
        sketch = Sketch(self.grid, columns, rows)
        for new, old in zip(sketch.marks, self.marks, strict=False):
            new[: len(old)] = old[: len(new)]
        return sketch


def spot_of(at: Place, toward: Place = (0, 0)) -> Place:
    """Among the marks: a cell, or its edge on that side."""
    return 2 * at[0] + 1 + toward[0], 2 * at[1] + 1 + toward[1]


def differences(old: str, new: str) -> Iterator[tuple[Place, str]]:
    """The spots at which two ruled drawings differ, with the old marks."""
    for y, (was, now) in enumerate(zip(old.splitlines(), new.splitlines(), strict=False)):
        pairs = zip(was, now, strict=False) if was != now else ()
        yield from (((x, y), one) for x, (one, other) in enumerate(pairs) if one != other)


def trimmed(drawing: str) -> str:
    """For a file: YAML writes text as a block only if no line ends in a space."""
    return "".join(line.rstrip() + "\n" for line in drawing.splitlines())


class _Line(NamedTuple):
    whole: Tree
    number: int
    text: str

    def error(self, problem: str, column: int | None = None, called: str = "") -> Malformed:
        first, where = line_of(self.whole), "" if column is None else f", at column {column + 1},"
        called = called or f"Line {self.number + 1}"
        return Malformed(f"{called} of the map{where} {problem}", first and first + self.number)


def _read_rows(grid: Grid, lines: list[_Line]) -> Sketch:
    rows: list[list[str]] = []
    for line in lines:
        row = f"Row {len(rows) + 1}"
        # A square's mark is one character, so the spaces may be left out.
        marks = list(re.finditer(r"\S" if grid.ruled else r"\S+", line.text[: 20 * LARGEST]))
        if odd := next((each for each in marks if not grid.is_mark(each[0])), None):
            raise line.error(f"has {quoted(odd[0])}. {grid.advice}", odd.start(), row)
        if len(marks) > LARGEST or len(rows) == LARGEST:
            raise line.error(_TOO_LARGE, called=row)
        if rows and len(marks) != (wanted := len(rows[0])):
            column = marks[wanted].start() if marks[wanted:] else len(line.text)
            problem = f"has {len(marks)} {grid.cells}, and the first has {wanted}."
            raise line.error(problem, column, row)
        rows.append([each[0] for each in marks])
    return Sketch.of_rows(grid, rows)


def _read_ruled(grid: Grid, lines: list[_Line]) -> Sketch:
    margin = lines[0].text.index("+")
    width = len(lines[0].text) - margin
    if width > 2 * LARGEST + 1 or len(lines) > 2 * LARGEST + 1:
        raise lines[0 if width > 2 * LARGEST + 1 else 2 * LARGEST + 1].error(_TOO_LARGE)
    if width < 3 or width % 2 == 0:
        raise lines[0].error("must end in a +, with one at every second column.", width - 1)
    sketch = Sketch(grid, width // 2, len(lines) // 2)
    for y, line in enumerate(lines[: len(sketch.marks)]):
        text = line.text[margin:]
        if line.text[:margin].strip():
            raise line.error("begins to the left of the first line.", 0)
        for x, mark in enumerate(text[:width].replace("\xa0", " ")):
            if problem := _rule_in(sketch, x, y, mark):
                raise line.error(f"has {quoted(mark)}. {problem}", x)
        # An editor may have cut the spaces from the end of a line.
        if len(text) > width or (y % 2 and len(text) < width - 1):
            problem = f"is {len(text)} characters long, and the first is {width}."
            raise line.error(problem, min(len(text), width))
    if len(lines) % 2 == 0:
        raise lines[-1].error("is a row of squares, and needs a line of edges below it.", 0)
    return sketch


def _rule_in(sketch: Sketch, x: int, y: int, mark: str) -> str:
    """Put a mark of the ruled form in its place, or say what should stand there."""
    if x % 2 and y % 2:
        sketch.marks[y][x] = mark.strip() or OPEN
        return "" if sketch.grid.is_mark(sketch.marks[y][x]) else sketch.grid.advice
    if x % 2 or y % 2:
        sketch.rule((x, y), mark)
        return "" if mark in _EDGES else "An edge is a space, a wall (| or -), or D, I or H."
    return "" if mark in "+" + NO_EDGE + WALLS else "That is a corner, where edges meet at a +."
