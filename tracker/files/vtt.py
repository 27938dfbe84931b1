"""Universal VTT, which Dungeondraft and others export: walls and doors as lines, in squares."""

import codecs
import re
from collections.abc import Iterator
from itertools import pairwise, product
from math import ceil, dist, floor
from typing import Annotated, NamedTuple

import msgspec

from tracker.engine.errors import Malformed
from tracker.engine.meanings import Place
from tracker.engine.text import plural
from tracker.files.reading import check_size, decode
from tracker.space.cells import LARGEST
from tracker.space.drawing import NO_EDGE, SQUARES, WALLS, Sketch

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
VTT_BYTES = 200_000_000
_POINTS = 500_000
_CROSSINGS = 1_000_000
# Off the exact centres, so that a wall through one falls wholly to one side of it.
_NUDGE = (1.1e-6, 1.7e-6)
_SIGNATURE = re.compile(rb'"map_size"\s*:')

Spot = tuple[float, float]  # in squares, from the centre of the first
Coordinate = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]


class _Point(msgspec.Struct, gc=False):
    x: Coordinate
    y: Coordinate


class _Resolution(msgspec.Struct):
    map_size: _Point
    map_origin: _Point = msgspec.field(default_factory=lambda: _Point(0, 0))


class _Portal(msgspec.Struct):
    bounds: Annotated[list[_Point], msgspec.Meta(min_length=2)]
    closed: bool = True


class _File(msgspec.Struct):
    """`image`, which is nearly all of the file, is passed over without being copied."""

    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[msgspec.Raw] | None = None
    portals: list[_Portal] | None = None


class Imported(NamedTuple):
    drawing: str
    remarks: list[str]


def is_vtt(name: str, data: bytes) -> bool:
    return name.lower().endswith(SUFFIXES) or (
        data[:100].lstrip(codecs.BOM_UTF8 + b" \t\r\n")[:1] == b"{"
        and bool(_SIGNATURE.search(data))
    )


def read_vtt(data: bytes) -> Imported:
    """An edge is a wall if the line between its two squares' centres crosses one."""
    file = _parse(data)
    size, origin = file.resolution.map_size, file.resolution.map_origin
    columns, rows = ceil(size.x - 0.01), ceil(size.y - 0.01)
    if not (0 < columns <= LARGEST and 0 < rows <= LARGEST):
        raise Malformed(f"It is {columns} by {rows}, and a map is from 1 to {LARGEST} each way.")
    walls, portals = file.line_of_sight or [], file.portals or []
    if sum(map(len, walls)) + 2 * len(portals) > _POINTS:
        raise Malformed(f"Its walls have more than {_POINTS:,} points.")

    def spot(point: _Point) -> Spot:
        return point.x - origin.x - 0.5 - _NUDGE[0], point.y - origin.y - 0.5 - _NUDGE[1]

    tracing = _Tracing(Sketch(SQUARES, columns, rows))
    for wall in walls:
        for start, end in pairwise(map(spot, wall)):
            for edge in tracing.crossed(start, end):
                tracing.sketch.rule(edge, WALLS[0])
    for portal in portals:
        for edge in tracing.doorway(spot(portal.bounds[0]), spot(portal.bounds[-1])):
            tracing.sketch.rule(edge, "D" if portal.closed else "d")
    return Imported(tracing.sketch.text, list(_remarks(file)))


def _parse(data: bytes) -> _File:
    check_size(len(data), VTT_BYTES)
    wide = b"\0" in data[:100]
    skipped = len(codecs.BOM_UTF8) * data.startswith(codecs.BOM_UTF8)
    text = decode(data, VTT_BYTES) if wide else memoryview(data)[skipped:]
    try:
        return msgspec.json.decode(text, type=_File, strict=False)
    except msgspec.ValidationError as error:
        raise Malformed(f"This is not a Universal VTT map: {error}.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        at = re.search(r"\(byte (\d+)\)", str(error))
        line = data.count(b"\n", 0, int(at[1]) * (1 + wide)) + 1 if at else None
        raise Malformed(f"This is not valid JSON: {error}.", line) from None
    except RecursionError:
        raise Malformed("This JSON is nested too deep.") from None


def _remarks(file: _File) -> Iterator[str]:
    if not file.line_of_sight:
        yield "The file has no walls, only a picture. Draw them in the app."
    if objects := file.objects_line_of_sight:
        yield f"Left out: {plural(len(objects), 'object')}, such as furniture. Paint any obstacles."


class _Tracing:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch, self._work = sketch, 0

    def crossed(self, start: Spot, end: Spot) -> Iterator[Place]:
        """The edges, as spots among the marks, whose line from centre to centre this one cuts."""
        sizes = self.sketch.columns, self.sketch.rows
        for along, across in (0, 1), (1, 0):
            low, high = sorted((start[across], end[across]))
            lines = range(max(0, ceil(low)), min(sizes[across], ceil(high)))
            self._work += len(lines)
            if self._work > _CROSSINGS:
                raise Malformed(f"Its walls are more than {_CROSSINGS:,} squares long.")
            for line in lines:
                share = (line - start[across]) / (end[across] - start[across])
                edge = ceil(start[along] + share * (end[along] - start[along]))
                if 0 <= edge <= sizes[along]:
                    yield (2 * line + 1, 2 * edge) if along else (2 * edge, 2 * line + 1)

    def doorway(self, start: Spot, end: Spot) -> list[Place]:
        """A door that is too narrow to cut any such line takes the place of the nearest wall."""
        if edges := list(self.crossed(start, end)):
            return edges
        x, y = (one + other + 1 for one, other in zip(start, end, strict=True))  # among the marks
        upright = abs(end[1] - start[1]) > abs(end[0] - start[0])
        near = [
            (column, row)
            for column, row in product(*(range(floor(at) - 1, floor(at) + 3) for at in (x, y)))
            if (column + row) % 2
            and 0 <= column <= 2 * self.sketch.columns
            and 0 <= row <= 2 * self.sketch.rows
        ]

        def remoteness(edge: Place) -> tuple[bool, float]:
            return self.sketch.mark(edge) == NO_EDGE, dist(edge, (x, y)) + (edge[1] % 2 != upright)

        return sorted(near, key=remoteness)[:1]
