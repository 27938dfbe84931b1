"""What a rule set gives the panes to draw: meanings, never colours or glyphs."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# The last six are for games whose rules name colours.
Tone = Literal[
    "plain", "quiet", "info", "good", "warn", "bad", "heading",
    "red", "orange", "yellow", "green", "blue", "violet",
]  # fmt: skip
Fate = Literal["", "down", "dead", "captured", "fled", "benched"]
Place = tuple[int, int]  # column and row, from 0


class Badge(NamedTuple):
    """A status. `name` is its spelling in JSON, and `text` what is shown, if that says more.

    One with no name is a remark for the eye, and stays out of the JSON.
    """

    name: str
    tone: Tone = "info"
    text: str = ""
    secret: bool = False  # so the GM must not read it aloud

    def __str__(self) -> str:
        return self.text or self.name.replace("-", " ")


class Pool(NamedTuple):
    """A number that a unit spends or loses."""

    name: str  # its key in JSON
    value: int
    label: str = ""
    full: int | None = None
    # pips and hearts give way to figures when there are too many. An unlisted pool is JSON only.
    shape: Literal["figure", "pips", "hearts", "unlisted"] = "figure"
    locked: int = 0  # pips within `value` that are restricted
    tone: Tone = "plain"
    parts: Sequence[Badge] = ()  # shown after the value
    details: Sequence[str] = ()  # the same, where there is room


class Row(NamedTuple):
    """One unit across the pools pane and the wounds pane."""

    pools: Sequence[Pool] = ()
    health: Sequence[Pool] = ()
    badges: Sequence[Badge] = ()


class Slot(NamedTuple):
    """A line of the order pane. One that is not `placed` has no number yet."""

    unit: str  # an id
    state: Literal["waiting", "active", "done", "out"] = "waiting"
    note: str = ""
    placed: bool = True


class Choosing(NamedTuple):
    """A choice of unit that is due between turns, made by `VERB UNIT`."""

    chooser: str
    prompt: str
    verb: str
    candidates: Sequence[str]
    default: str


class Line(NamedTuple):
    label: str
    value: str
    tone: Tone = "plain"


class Section(NamedTuple):
    """Part of a unit's sheet."""

    title: str
    lines: Sequence[Line]


class Token(NamedTuple):
    unit: str
    certain: bool = True  # false for a last known place
    facing: str = ""  # n, e, s or w


@dataclass(frozen=True)
class Cell:
    ground: Literal["open", "obstacle", "cloaking", "rough", "void"] = "open"
    fog: bool = False
    tokens: Sequence[Token] = ()
    contested: bool = False
    label: str = ""  # a character that the GM has written on it
    danger: bool = False  # something is about to go off there


@dataclass(frozen=True)
class Map:
    columns: int
    rows: int
    cell: Callable[[Place], Cell]  # called only for the cells in view
    name: Callable[[Place], str]  # as commands spell it
    column_name: Callable[[int], str]
    row_name: Callable[[int], str]
    places: dict[str, Place] = field(default_factory=dict)  # where each unit is drawn
    grounds: Mapping[str, str] = field(default_factory=dict)  # what can be painted: marks by name
    rooms: Mapping[Place, str] = field(default_factory=dict)  # names, each written at a cell

    def token(self, unit: str) -> Token | None:
        tokens = self.cell(self.places[unit]).tokens if unit in self.places else ()
        return next((each for each in tokens if each.unit == unit), None)


class HexMap(Map):
    """Rows of hexes; every second row, from the second, lies half a hex to the right."""


class Barrier(NamedTuple):
    """What stands on the edge between two squares."""

    kind: Literal["wall", "door", "iris", "hatch"]
    open: bool = False


@dataclass(frozen=True, kw_only=True)
class SquareMap(Map):
    # On that side of a square. A place may lie one past the last column or row.
    north: Callable[[Place], Barrier | None]
    west: Callable[[Place], Barrier | None]
    walled: Callable[[int], bool]  # whether anything stands along the north of a row
    barriers: Callable[[], Iterable[tuple[Place, str, Barrier]]]  # all, each on an n or a w
    scale: float  # a square's width, in its measure
    measure: str = "m"
    charted: bool = False  # the players know all of it


class Pointer(NamedTuple):
    """What lies over the map while a cell is being chosen, or the map drawn."""

    at: Place
    trace: Collection[Place] = ()
    reach: Callable[[Place], bool] | None = None
    edges: Collection[tuple[Place, str]] = ()  # each on the n or the w of a square
    drawing: bool = False
    endangered: Collection[str] = ()  # the ids of friends whom choosing it would harm
