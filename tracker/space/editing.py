"""The `map` command. An edit is a command like any other, so it is saved and can be undone."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from tracker.engine.commands import Arg, Command
from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.fields import specs
from tracker.engine.meanings import Place
from tracker.engine.questions import Choice
from tracker.engine.ruleset import rules_of
from tracker.engine.state import AnyFight
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word, read_int, read_name
from tracker.space import cells
from tracker.space.drawing import DOORS, NO_EDGE, WALLS, Grid, Sketch, spot_of
from tracker.space.squares.geometry import COMPASS, SIDES

# (fight, the drawing as it was, table). A fight also has `map`, `explored` and `fresh_map`.
Redrawn = Callable[[Any, str, Table], None]
EDGES = {"wall": WALLS[0], **{name: mark for mark, name in DOORS.items()}, "none": NO_EDGE}
_USAGES = {
    "new": "COLUMNS ROWS",
    "load": "NAME|FILE",
    "size": "COLUMNS ROWS",
    "paint": "CELL[:CELL] GROUND",
    "room": "CELL:CELL",
    "edge": f"CELL CELL|n|e|s|w {'|'.join(EDGES)} [open]",
    "name": "CELL [NAME]",
    "scale": "METRES",
    "remove": "",
}
_RULED_ONLY = ("room", "edge", "name", "scale")


def map_command(grid: Grid, redrawn: Redrawn) -> Command:
    usages = {verb: u for verb, u in _USAGES.items() if grid.ruled or verb not in _RULED_ONLY}
    choices = [Choice(verb, detail=usage) for verb, usage in usages.items()]
    arg = Arg("What to do to the map?", choices=lambda *_: choices, free=True, verbatim=True)

    def handler(fight: AnyFight, table: Table, edit: Annotated[str, arg]) -> None:
        word, _, rest = edit.partition(" ")
        verb = match_word("edit", word, _USAGES)
        if verb not in usages:
            advice = " To wall a hex off, paint an obstacle." * (verb != "name")
            raise Malformed(f"A map of hexes has no {verb}.{advice}")
        editor = _Editor(fight, grid, table, f"Usage: map {verb} {usages[verb]}".strip())
        before, places = editor.fight.map, _places(fight, table)
        table.say(getattr(editor, verb)(rest.strip()), tone="info", kind="routine")
        redrawn(fight, before, table)
        moved = [
            f"{who} at {at}" for who, at in _places(fight, table).items() if places.get(who) != at
        ]
        if moved:
            table.say(f"  That puts {listed(moved)}.", tone="quiet", kind="routine")

    handler.__doc__ = (
        f"Draw the map: {'; '.join(' '.join(each).strip() for each in usages.items())}."
    )
    return Command("map", handler)


def _places(fight: AnyFight, table: Table) -> dict[str, str]:
    ground = rules_of(table).map(fight, None)
    return (
        {fight.units[u].name: ground.name(at) for u, at in ground.places.items()} if ground else {}
    )


class _Editor:
    """A method for each edit, which makes it and words it for the log."""

    def __init__(self, fight: Any, grid: Grid, table: Table, usage: str) -> None:
        self.fight, self._grid, self._table, self._usage = fight, grid, table, usage

    def new(self, terms: str) -> str:
        return self._begin(Sketch(self._grid, *self._size(terms)).text, "A new map")

    def load(self, terms: str) -> str:
        if not terms:
            raise Malformed(self._usage)
        fields = self._table.catalogue.scenery(terms)
        if self._grid.ruled:
            self.fight.scale = fields.get("scale", specs(type(self.fight))["scale"].default)
        return self._begin(fields["map"], "The map is loaded", fields.get("rooms", {}))

    def remove(self, terms: str) -> str:
        self._words(terms, 0)
        self._sketch()  # refuses if there is none
        self.fight.map, self.fight.explored, self.fight.fresh_map = "", {}, False
        self._start_over({})
        return "The map is removed. Ranges are now as in a fight without one."

    def size(self, terms: str) -> str:
        sketch = self._sketch().resized(*self._size(terms))
        return self._keep(sketch, f"The map is now {sketch.columns} by {sketch.rows}.")

    def scale(self, terms: str) -> str:
        self.fight.scale = specs(type(self.fight))["scale"].read(self._words(terms, 1)[0])
        return f"A square is now {self.fight.scale:g} m wide."

    def paint(self, terms: str) -> str:
        (area, word), sketch, grid = self._words(terms, 2), self._sketch(), self._grid
        names = {mark: name for name, mark in grid.grounds.items()}
        mark = (
            word if grid.is_mark(word) else grid.grounds[match_word("ground", word, grid.grounds)]
        )
        for at in self._area(sketch, area):
            sketch.paint(at, mark)
        return self._keep(sketch, f"The ground at {area.upper()} is now {names.get(mark, mark)}.")

    def room(self, terms: str) -> str:
        """A door in a wall that it shares is kept."""
        sketch, (area,) = self._sketch(), self._words(terms, 1)
        inside = set(self._area(sketch, area))
        for x, y in inside:
            for out in SIDES.values():
                spot = spot_of((x, y), out)
                if (x + out[0], y + out[1]) not in inside and sketch.mark(spot) == NO_EDGE:
                    sketch.rule(spot, EDGES["wall"])
        return self._keep(sketch, f"A room at {area.upper()}.")

    def edge(self, terms: str) -> str:
        ajar = terms.lower().endswith(" open")
        (area, other, word), sketch = self._words(terms, 3 + ajar)[:3], self._sketch()
        kind, places = match_word("edge", word, EDGES), self._area(sketch, area)
        side = self._side(sketch, places, other)
        if ajar and EDGES[kind] not in DOORS:
            raise Malformed("Only a door, an iris or a hatch can be open.")
        for at in places:
            sketch.rule(spot_of(at, SIDES[side]), EDGES[kind].lower() if ajar else EDGES[kind])
        what = "clear" if kind == "none" else f"{'an open' if ajar else 'a'} {kind}"
        text = f"The {COMPASS[side]} side of {area.upper()} is {what.replace('a iris', 'an iris')}."
        return self._keep(sketch, text)

    def name(self, terms: str) -> str:
        word, _, name = terms.partition(" ")
        square = cells.place_name(self._place(self._sketch(), self._words(word, 1)[0]))
        if fold(name) in ("", "none"):
            self.fight.rooms.pop(square, None)
            return f"{square} has no name."
        self.fight.rooms[square] = name = read_name(name.strip('"'), "room's name")
        return f"{square} is in {name}."

    def _start_over(self, rooms: Mapping[str, str]) -> None:
        if self._grid.ruled:
            self.fight.rooms, self.fight.charted = dict(rooms), []

    def _begin(self, drawing: str, lead: str, rooms: Mapping[str, str] = {}) -> str:
        self._start_over(rooms)
        self.fight.map, self.fight.explored, self.fight.fresh_map = drawing, {}, True
        sketch = self._sketch()
        return f"{lead}: {sketch.columns} by {sketch.rows} {self._grid.cells}."

    def _sketch(self) -> Sketch:
        if not self.fight.map:
            raise Malformed("This fight has no map. Begin one: map new COLUMNS ROWS.")
        return Sketch.of(self._grid, self.fight.map)

    def _keep(self, sketch: Sketch, text: str) -> str:
        self.fight.map = sketch.text
        return text

    def _words(self, terms: str, count: int) -> list[str]:
        if len(words := re.sub(" *: *", ":", terms).split()) != count:
            raise Malformed(self._usage)
        return words

    def _size(self, terms: str) -> tuple[int, int]:
        columns, rows = self._words(re.sub("(?i)x|×|,|by", " ", terms), 2)
        least = 1 if self._grid.ruled else 2  # one line of hexes reads as a slip
        return read_int(columns, "columns", 1, cells.LARGEST), read_int(
            rows, "rows", least, cells.LARGEST
        )

    def _place(self, sketch: Sketch, text: str) -> Place:
        return cells.place(cells.find(text, sketch.columns, sketch.rows, self._grid.cells))

    def _area(self, sketch: Sketch, text: str) -> list[Place]:
        one, _, other = text.partition(":")
        corners = self._place(sketch, one), self._place(sketch, other or one)
        (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]

    def _side(self, sketch: Sketch, places: list[Place], word: str) -> Any:
        """By the compass, or by the neighbour on that side."""
        if not cells.named(word):
            return match_word("side", word, COMPASS.values(), prefix=True)[0]
        (x, y), beyond = places[0], self._place(sketch, word)
        for side, out in () if places[1:] else SIDES.items():
            if (x + out[0], y + out[1]) == beyond:
                return side
        raise Malformed(f"{quoted(word)} shares no edge with that. Name a neighbour, or a side.")
