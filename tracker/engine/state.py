"""What every fight has. A rule set subclasses these with its own game's numbers.

State is saved as JSON and compared as JSON, so it holds no sets, and a list wherever the order
of existing items can change. Defaults are left out of saves: changing one needs a migration.
"""

import re
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec

from tracker.engine.errors import Malformed
from tracker.engine.fields import Field
from tracker.engine.meanings import Badge, Place, Tone
from tracker.engine.text import fold, read_name
from tracker.engine.tree import Tree, as_text

Edge = Literal["start", "end"]
PARTY, FOES = "party", "foes"  # the sides of units that are given none


class Record(msgspec.Struct, omit_defaults=True):
    """The base of everything that is saved."""


class Condition(Record, kw_only=True):
    """A status of the GM's own."""

    name: Annotated[str, Field("what it is called")]
    dm: Annotated[int, Field("modifies the unit's own rolls in its favour")] = 0
    secret: Annotated[bool, Field("no player is told of it")] = False
    last_round: int | None = None  # it ends with this round at the latest
    edge: Edge | None = None  # or at this edge of the anchor's turn,
    anchor: str | None = None
    from_round: int = 0  # in this round or a later one


def read_unit_name(tree: Tree) -> str:
    name = read_name(as_text(tree, "name"))
    if re.match("#u[0-9]", name):
        raise Malformed("A name cannot begin like #u1, which is how the tracker refers to units.")
    return name


class Unit(Record, kw_only=True):
    id: str
    key: str
    name: Annotated[str, Field("its name", read=read_unit_name)]
    side: Annotated[
        str, Field("whom it fights for", read=lambda tree: read_name(as_text(tree, "side"), "side"))
    ]
    notes: Annotated[str, Field("for the GM's eyes only")] = ""
    hidden: Annotated[bool, Field("left out of the players' view until it attacks")] = False
    open: Annotated[bool, Field("other sides see its numbers", "moment")] = False
    tactic: Annotated[str, Field("how auto plays it")] = ""
    conditions: Annotated[list[Condition], Field("statuses of the GM's own", "lasting")] = []

    @property
    def serial(self) -> int:
        """Its place among all the units ever listed."""
        return int(self.id[1:])

    @property
    def modifiers(self) -> list[tuple[int, str]]:
        """What its conditions add to its own rolls, for `Sum.extend`."""
        return [(c.dm, "secret" if c.secret else c.name) for c in self.conditions if c.dm]

    def for_its_side(self, working: str) -> str | None:
        """The working of one of its rolls, unless that would give a secret modifier away."""
        return None if any(each.secret and each.dm for each in self.conditions) else working


U = TypeVar("U", bound=Unit)


class Memory(Record):
    """A unit as a side last knew it, which the GM has since changed out of its sight."""

    name: str
    side: str
    signs: list[Badge]
    place: Place | None


Numbers = dict[str, list[int]]  # the numbers that each name has had; 0 is the bare name


class Options(Record, kw_only=True):
    """World rules. A rule set subclasses this, and narrows `Fight.options` to its subclass."""


class Fight(Record, Generic[U], kw_only=True):
    name: str = ""
    options: Options = msgspec.field(default_factory=Options)
    units: dict[str, U] = {}  # by id, in listed order
    round: int = 0
    round_over: bool = False
    active: str | None = None
    last: dict[str, Any] = {}  # the facts of the latest roll that a command was about
    mustering: bool = False  # being built in the app, and nobody has acted yet
    party: str = ""  # the side that the `party` command first brought in
    party_names: dict[str, str] = {}  # by side: the saved party that it came from
    auto_dice: bool = False
    seed: int = 0
    draws: int = 0  # saved with the rest, so that undo is no free reroll
    # Everything ever given out, so that nothing is given twice.
    last_id: int = 0
    keys: list[str] = []
    numbers: Numbers = {}
    # What the sides know of who is who: see running/knowledge.py.
    former_sides: list[str] = []  # with no unit left, but perhaps with a watcher
    unmet: list[str] = []  # units whose names no other side has learned
    public_numbers: Numbers = {}
    aliases: dict[str, str] = {}  # what the other sides call a unit, if not its name
    memories: dict[str, dict[str, Memory]] = {}  # by side, and then by unit

    @property
    def sides(self) -> list[str]:
        return list({unit.side: None for unit in self.units.values()})

    @property
    def viewers(self) -> list[str]:
        """Every side that has a board and a log. Any other knows nothing."""
        return list(dict.fromkeys([*self.sides, *self.former_sides]))

    @property
    def players(self) -> str:
        """The side that is taken to be the players': a party's, or else the first but `foes`."""
        sides = self.sides
        likely = [self.party, PARTY, *(side for side in sides if fold(side) != FOES)]
        return next((side for side in likely if side in sides), PARTY)

    @property
    def opposition(self) -> str:
        """The side that new units join unless they are given another."""
        players = self.players
        others = [side for side in self.sides if side != players]
        return next((side for side in others if fold(side) == FOES), others[-1] if others else FOES)

    def allies(self, unit: U) -> list[U]:
        return [each for each in self.units.values() if each.side == unit.side and each is not unit]

    def enemies(self, unit: U) -> list[U]:
        return [each for each in self.units.values() if each.side != unit.side]


AnyFight = Fight[Any]
R = TypeVar("R", bound=Record)


def clone(record: R) -> R:
    """A deep copy, for trying a rule without touching the fight."""
    return msgspec.json.decode(msgspec.json.encode(record), type=type(record))


class Event(Record):
    """A line of the log."""

    text: str  # the GM's wording; empty if the line is for players alone
    round: int = 0
    tone: Tone = "plain"
    told: dict[str, str] = {}  # each side's wording, fixed when it happened

    def wording(self, side: str | None) -> str:
        return self.text if side is None else self.told.get(side, "")
