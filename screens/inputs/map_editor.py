"""Drawing the map. Each stroke ends as a typed command, so the editor holds nothing to lose."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.meanings import Place, Pointer, SquareMap
from tracker.engine.questions import Question
from tracker.engine.views.board import Board
from tracker.screens.drawing.spans import Spans, hint, key_lines, paragraph
from tracker.screens.inputs.by_question import known_choice
from tracker.screens.inputs.choosing import choice_lines
from tracker.screens.inputs.input import SIDES, Button, Response, Signal
from tracker.screens.inputs.place import CursorInput

_EDGES = {"w": "wall", "d": "door", "i": "iris", "h": "hatch", "x": "none"}
_LINES = ("wall", "none")  # these run on, and a door is one edge
ASKING = {"s": "map size ", "l": "map load ", ":": ":"}  # the page asks for the rest
NAMING = "map name "
_AT_ONCE = {"u": "undo", "U": "redo", "X": "map remove", **ASKING}


class _Stroke(NamedTuple):
    tool: str  # room, place, face, an edge's kind, or a ground's mark
    start: Place
    side: str = ""
    typed: str = ""  # the start of a unit's key


class MapEditor(CursorInput):
    def __init__(self, board: Board, cursor: Place) -> None:
        assert board.map
        super().__init__(Question("", "", "place"), board.map, cursor)
        self._board = board
        self._stroke: _Stroke | None = None
        self._tools = {"area": "room" if self._ruled else "#", "edge": "door"}  # the mouse's

    def follow(self, board: Board) -> None:
        self._board = board
        super().follow(board)

    @property
    def _ruled(self) -> bool:
        return isinstance(self.ground, SquareMap)

    @property
    def _unit_here(self) -> str:
        return next((each.unit for each in reversed(self.ground.cell(self.cursor).tokens)), "")

    # Keys

    def press(self, key: str) -> Response:
        stroke = self._stroke
        if self.spell("" if key in _AT_ONCE or (stroke and stroke.tool == "place") else key):
            self._keep_in_line()
            return Signal.TAKEN
        if stroke and key in ("escape", "backspace"):
            self._stroke = None
            return Signal.TAKEN
        if stroke:
            return self._continue(stroke, key)
        if key in ("escape", "@", "q"):
            return Signal.CANCEL
        if tool := self._tool_for(key):
            self._stroke = _Stroke(tool, self.cursor)
            if tool not in ("place", "face"):
                self._tools["edge" if key in _EDGES else "area"] = tool
        elif key == "v" and self._ruled:
            return "chart"
        elif key == "n" and self._ruled:
            return f"{NAMING}{self.ground.name(self.cursor)} "
        elif not self.steer(key):
            return _AT_ONCE.get(key, Signal.PASSED)
        return Signal.TAKEN

    def _tool_for(self, key: str) -> str:
        if key in self.ground.grounds.values() or (key.isdigit() and key != "0"):
            return key
        tools = {"r": "room", **_EDGES} if self._ruled else {}
        faces = any(each.facing for each in self.ground.cell(self.cursor).tokens)
        return (tools | {"p": "place", "f": "face" * faces}).get(key, "")

    def _continue(self, stroke: _Stroke, key: str) -> Response:
        if stroke.tool == "place":
            return self._place(stroke, stroke.typed + key)
        if stroke.tool in (*_EDGES.values(), "face") and not stroke.side:
            if key in SIDES:
                self._stroke = stroke._replace(side=SIDES[key])
            return self._finish() if key in SIDES and stroke.tool not in _LINES else Signal.TAKEN
        if self.steer(key):
            self._keep_in_line()
        elif key in ("enter", " ") or self._tool_for(key) == stroke.tool:
            return self._finish()
        return Signal.TAKEN

    def _place(self, stroke: _Stroke, typed: str) -> Response:
        keys = {known.key: known.id for known in self._board.units.values()}
        if typed in keys:
            self._stroke = None
            return f"set #{keys[typed]} at={self.ground.name(self.cursor)}"
        self._stroke = stroke._replace(typed=typed * any(each.startswith(typed) for each in keys))
        return Signal.TAKEN

    def _keep_in_line(self) -> None:
        if (stroke := self._stroke) and stroke.side:
            (x, y), across = self.cursor, stroke.side in "ns"
            self.cursor = (x, stroke.start[1]) if across else (stroke.start[0], y)

    def _finish(self) -> Response:
        stroke, self._stroke, name = self._stroke, None, self.ground.name
        if stroke is None:
            return Signal.TAKEN
        area = ":".join(dict.fromkeys([name(stroke.start), name(self.cursor)]))
        if stroke.tool == "face":
            return f"set #{self._unit_here} facing={stroke.side}"
        if stroke.side:
            return f"map edge {area} {stroke.side} {stroke.tool}"
        return f"map room {area}" if stroke.tool == "room" else f"map paint {area} {stroke.tool}"

    # The mouse

    def point(self, button: Button, at: Place, side: str) -> Response:
        """Drag a unit, an area, or a wall along an edge. A click on an edge makes a door."""
        self.cursor = at
        if button == "down":
            unit = "" if side else self._unit_here
            tool = "place" if unit else self._tools["edge" if side else "area"]
            self._stroke = _Stroke(tool, at, side, unit)
        self._keep_in_line()
        if (stroke := self._stroke) is None:
            return Signal.TAKEN
        dragged = self.cursor != stroke.start
        if dragged and stroke.side and stroke.tool not in _LINES:
            self._stroke = stroke._replace(tool="wall")
        if button != "up":
            return Signal.TAKEN
        if stroke.tool == "place" or (stroke.tool == "room" and not dragged):
            self._stroke = None
            return f"set #{stroke.typed} at={self.ground.name(at)}" if dragged else Signal.TAKEN
        return self._finish()

    # Drawing

    @property
    def pointer(self) -> Pointer:
        stroke = self._stroke
        if stroke is None or stroke.tool in ("place", "face"):
            return Pointer(self.cursor, drawing=True)
        (left, right), (top, bottom) = map(sorted, zip(stroke.start, self.cursor, strict=True))
        area = {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
        sides = "nesw" if stroke.tool == "room" else stroke.side
        painting = not sides and stroke.tool not in _EDGES.values()
        return Pointer(
            self.cursor, area if painting else (), None, set(_outline(area, sides)), True
        )

    def lines(self, width: int, height: int) -> list[Spans]:
        here, stroke = self.ground.name(self.cursor), self._stroke
        if stroke is None:
            prompt, body = f"Drawing the map, at {here}", key_lines(self.hints(), width, height - 1)
        elif stroke.tool == "place":
            choices = [known_choice(self._board, unit) for unit in self._board.units]
            prompt, body = f"Who goes to {here}?", choice_lines(choices, width, height - 1)
        else:
            prompt, keys = self._wording(stroke)
            body = key_lines([*keys, hint("Esc", "cancel", "quiet")], width, 1)
        lines = paragraph(prompt, "plain bold", width)[:1] + body
        return lines + [[]] * (height - len(lines))

    def _wording(self, stroke: _Stroke) -> tuple[str, list[Spans]]:
        names = {mark: name for name, mark in self.ground.grounds.items()} | {"none": "rub out"}
        what, start = names.get(stroke.tool, stroke.tool).capitalize(), stroke.start
        if stroke.tool == "face":
            return "Facing which way?", [hint("←↑↓→", "that way")]
        if stroke.tool in _EDGES.values() and not stroke.side:
            return f"{what}: which side of {self.ground.name(start)}?", [hint("←↑↓→", "that side")]
        size = " by ".join(str(abs(a - b) + 1) for a, b in zip(start, self.cursor, strict=True))
        prompt = f"{what}: {self.ground.name(start)} to {self.ground.name(self.cursor)}, {size}"
        return prompt, [hint("←↑↓→", "stretch it"), hint("Enter", "done")]

    def hints(self) -> list[Spans]:
        tools = {"r": "room", **_EDGES, "x": "rub out"} if self._ruled else {}
        tools |= {mark: name for name, mark in self.ground.grounds.items()}
        tools |= {"p": "place a unit"} | ({"f": "face"} if self._tool_for("f") else {})
        if isinstance(self.ground, SquareMap):
            tools |= {
                "n": "name",
                "v": f"players know it: {'yes' if self.ground.charted else 'no'}",
            }
        tools |= {"u": "undo", "s": "size", "l": "load", "X": "remove map"}
        return [hint("←↑↓→", "move"), hint("Esc", "done"), *map(hint, tools, tools.values())]


def _outline(area: set[Place], sides: str) -> Iterator[tuple[Place, str]]:
    """Each edge as the north or the west of a square."""
    for x, y in area:
        beyond = {"n": (x, y - 1), "e": (x + 1, y), "s": (x, y + 1), "w": (x - 1, y)}
        for side in (each for each in sides if beyond[each] not in area):
            yield max((x, y), beyond[side]), "n" if side in "ns" else "w"
