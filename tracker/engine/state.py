"""What every fight has. A rule set subclasses these with its own game's numbers.

State is saved as JSON and compared as JSON, so it holds no sets, and a list wherever the order
of existing items can change. Defaults are left out of saves: changing one needs a migration.
"""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

import msgspec

from tracker.engine.errors import Malformed
from tracker.engine.fields import Field, is_none, items_of, read_struct, refuse_twins
from tracker.engine.meanings import Badge, Place, Tone
from tracker.engine.text import fold, number_in, read_int, read_name
from tracker.engine.tree import Tree, as_text
from tracker.engine.tree.short.counters import by_level, counters_in

SECRET = " (secret)"  # after a name in a sum, which no side is then shown
Edge = Literal["start", "end"]
Refill = Literal["turn", "round", "rest", "night"]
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
    keeper: str = ""  # the unit that keeps it up, if it ends when that one lets go


class Counter(Record, kw_only=True):
    """A pool of the GM's own, such as luck or charges."""

    name: Annotated[
        str, Field("what it counts", read=lambda tree: read_name(as_text(tree, "name")))
    ]
    full: Annotated[int, Field("how many it holds", low=0)]
    spent: Annotated[int, Field("how many are gone", "lasting", low=0)] = 0
    refill: Annotated[Refill | None, Field("when it fills again")] = None
    gained: Annotated[int, Field("its count, if it holds 0 and so counts up", "lasting", low=0)] = 0

    @property
    def left(self) -> int:
        return max(0, self.full - self.spent) if self.full else self.gained

    @property
    def figures(self) -> str:
        return f"{self.left}/{self.full}" if self.full else str(self.left)

    def leave(self, left: int) -> None:
        if self.full:
            self.full = max(self.full, left)
            self.spent = self.full - left
        else:
            self.gained = left

    def renew(self) -> None:
        """One that counts up keeps its count, unless it has a time to `refill`."""
        self.spent, self.gained = 0, 0 if self.refill else self.gained


def _read_counters(tree: Tree) -> list[Counter]:
    """`luck 2, charges 3 rest`, `{luck: 2}`, or a list of maps."""
    if isinstance(tree, dict) and "name" not in map(fold, tree):
        tree = [{"name": name, "full": full} for name, full in tree.items()]
    items = (each for item in items_of(tree) for each in counters_in(item))
    counters = [read_struct(Counter, each, "A counter") for each in items]
    refuse_twins([each.name for each in counters], "counters", tree)
    return counters


def _read_traits(tree: Tree) -> dict[str, int]:
    """`marksman, regeneration 3`. A level that is not given is 1."""
    if isinstance(tree, dict):
        return {
            read_name(name): read_int(as_text(n, name) or "1", name) for name, n in tree.items()
        }
    items = (as_text(each, "A trait") for each in ([] if is_none(tree) else items_of(tree)))
    matches = [
        re.fullmatch(r"(.*?)(?::? +([-+]?[0-9]+))?", each.strip(), re.DOTALL) for each in items
    ]
    return {read_name(each[1]): read_int(each[2] or "1", each[1]) for each in matches if each}


Traits = Annotated[
    dict[str, int],
    Field("of your house rules: marksman, armour 3", low=0, read=_read_traits, rare=True),
]


class BaseWeapon(Record, kw_only=True):
    """What a weapon has in every game."""

    name: Annotated[str, Field("what it is called")] = ""
    magazine: Annotated[int | None, Field("the rounds that it holds", low=1, rare=True)] = None
    spares: Annotated[int | None, Field("reloads carried; none for no limit", low=0, rare=True)] = (
        None
    )
    blast: Annotated[
        int | None, Field("catches all within so many cells", low=0, high=100, rare=True)
    ] = None
    ammo: Annotated[int | None, Field("rounds left, if not full", "lasting", low=0, rare=True)] = (
        None
    )
    spares_used: Annotated[int, Field("reloads gone", "lasting", low=0, rare=True)] = 0
    dropped: Annotated[bool, Field("it lies on the ground", "moment", rare=True)] = False
    traits: Traits = {}
    short: Annotated[int, Field("rounds gone from its last spare", "lasting", low=0, rare=True)] = 0
    spends: Annotated[str, Field("the counter that each use takes 1 from", rare=True)] = ""

    @property
    def rounds(self) -> int | None:
        """None if they are not counted."""
        if self.magazine is None or self.ammo is None:
            return self.magazine
        return min(self.ammo, self.magazine)

    @property
    def spares_left(self) -> int | None:
        return None if self.spares is None else max(0, self.spares - self.spares_used)

    def covers(self, rounds: int = 1) -> bool:
        return self.magazine is None or rounds <= (self.rounds or 0)


def read_unit_name(tree: Tree) -> str:
    name = read_name(as_text(tree, "name"))
    if re.match("#u[0-9]", name):
        raise Malformed("A name cannot begin like #u1, which is how the tracker refers to units.")
    return name


def _read_alias(tree: Tree) -> str:
    return "" if is_none(tree) else read_unit_name(tree)


class Unit(Record, kw_only=True):
    id: str
    key: str
    name: Annotated[str, Field("its name", read=read_unit_name)]
    side: Annotated[
        str, Field("whom it fights for", read=lambda tree: read_name(as_text(tree, "side"), "side"))
    ]
    alias: Annotated[str, Field("all that other sides know it as", read=_read_alias, rare=True)] = (
        ""
    )
    notes: Annotated[str, Field("for the GM's eyes only")] = ""
    hidden: Annotated[bool, Field("left out of the players' view until it attacks", local=True)] = (
        False
    )
    open: Annotated[bool, Field("other sides see its numbers", "moment")] = False
    tactic: Annotated[str, Field("how auto plays it")] = ""
    conditions: Annotated[list[Condition], Field("statuses of the GM's own", "lasting")] = []
    counters: Annotated[
        list[Counter],
        Field(
            "pools of the GM's own: luck 2, or slots 4/3/2 night",
            read=_read_counters,
            spell_out=by_level,
        ),
    ] = []
    traits: Traits = {}
    fled: Annotated[bool, Field("it has left the field", "moment")] = False
    benched: Annotated[bool, Field("it sits fights out", "lasting")] = False
    tally: dict[str, int] = {}  # what it has dealt, taken and spent, for the report
    amendments: str = ""  # the fight's, so that what follows from a unit needs nothing else

    @property
    def away(self) -> str:
        """Why it is off the field, if it is. See absence.py."""
        return "benched" if self.benched else "fled" if self.fled else ""

    @property
    def carried(self) -> Sequence[BaseWeapon]:
        """Its weapons, the one in hand first. See kit.py."""
        return ()

    def counter_for(self, weapon: BaseWeapon) -> Counter | None:
        """The one that it `spends`: by name, or else the only one with that name's number."""
        if not weapon.spends:
            return None
        named = [each for each in self.counters if fold(each.name) == fold(weapon.spends)]
        number = number_in(weapon.spends)
        found = named or [e for e in self.counters if number and number_in(e.name) == number]
        return found[0] if len(found) == 1 else None

    def can_use(self, weapon: BaseWeapon, rounds: int = 1) -> bool:
        """It has the ammunition, and a point of any counter that the weapon spends."""
        counter = self.counter_for(weapon) if weapon.spends and rounds else None
        return weapon.covers(rounds) and (counter is None or counter.left > 0)

    @property
    def serial(self) -> int:
        """Its place among all the units ever listed."""
        return int(self.id[1:])

    @property
    def modifiers(self) -> list[tuple[int, str]]:
        """What its conditions add to its own rolls, for `Sum.extend`."""
        if not self.conditions:
            return []
        return [(c.dm, c.name + SECRET * c.secret) for c in self.conditions if c.dm]

    def for_its_side(self, working: str) -> str | None:
        """The working of one of its rolls, unless that would give a secret modifier away."""
        secret = self.conditions and any(each.secret and each.dm for each in self.conditions)
        return None if secret or SECRET in working else working

    def unsuspecting(self) -> Self:
        """A copy without its secret conditions, for a sum as its own side would reckon it."""
        known = [each for each in self.conditions if not each.secret]
        return msgspec.structs.replace(self, conditions=known)


U = TypeVar("U", bound=Unit)


class Memory(Record):
    """A unit as a side last knew it, which the GM has since changed out of its sight."""

    name: str
    side: str
    signs: list[Badge]
    place: Place | None


class Survivor(Record):
    """One whom an earlier fight left behind, alive, and who may yet turn up again."""

    name: str
    fate: str  # such as `fled`
    fight: str  # the name of that fight
    clock: int  # as that ended
    entry: str  # the unit as it stood then, on one line, as a scenario would list it

    def __str__(self) -> str:
        return f"{self.name} ({self.fate})"


class Campaign(Record, kw_only=True):
    """What ties a fight to the one before it. That one is never changed."""

    id: str  # that of its first fight
    previous: str
    owner: str  # this fight's id. A copy has another, and so is no part of the campaign.
    number: int  # the first is 1
    begun: int  # in nanoseconds since 1970
    side: str
    masks: dict[str, str] = {}  # the aliases of those who were left behind, by their names
    survivors: list[Survivor] = []  # the latest first


Numbers = dict[str, list[int]]  # the numbers that each name has had; 0 is the bare name


class Options(Record, kw_only=True):
    """World rules. A rule set subclasses this, and narrows `Fight.options` to its subclass."""


class Fight(Record, Generic[U], kw_only=True):
    name: str = ""
    options: Options = msgspec.field(default_factory=Options)
    game: str = ""  # its own copy of its rules, if they are written in a file
    amendments: str = ""  # to the numbers and tables: see book.py
    house_rules: dict[str, str] = {}  # its own copy of each set, by name
    traits: dict[str, bool] = {}  # those that they define, and whether each is secret
    traits_used: dict[str, tuple[int, int]] = {}  # against limits: in which round, and how often
    turns_heeded: dict[str, int] = {}  # by unit: 1 once its turn has begun this round, 2 ended
    fallen: list[str] = []  # those whose fall traits have heard of
    units: dict[str, U] = {}  # by id, in listed order
    away: dict[str, U] = {}  # those off the field, of whom the rules know nothing
    round: int = 0
    round_over: bool = False
    active: str | None = None
    last: dict[str, Any] = {}  # the facts of the latest roll that a command was about
    mustering: bool = False  # being built, and nobody has acted yet
    party: str = ""  # the side that the `party` command first brought in
    reminders: list[Condition] = []
    reminding: list[str] = []  # those whose moment came with the latest command
    clock: int = 0  # minutes of rest since the campaign began
    campaign: Campaign | None = None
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
    met_late: list[str] = []  # in turn, from the first that stayed unknown a while: for their keys
    public_numbers: Numbers = {}
    aliases: dict[str, str] = {}  # what the other sides call a unit, if not its name
    same_numbers: bool = False  # the other sides number namesakes as the GM does
    memories: dict[str, dict[str, Memory]] = {}  # by side, and then by unit

    @property
    def sides(self) -> list[str]:
        return list({unit.side: None for unit in self.units.values()})

    @property
    def everyone(self) -> dict[str, U]:
        """With those who are away, in listed order."""
        if not self.away:
            return self.units
        return dict(sorted((self.units | self.away).items(), key=lambda pair: pair[1].serial))

    @property
    def viewers(self) -> list[str]:
        """Every side that has a board and a log. Any other knows nothing."""
        return list(dict.fromkeys([*self.listed_sides, *self.former_sides]))

    @property
    def players(self) -> str:
        """The side that is taken to be the players': a party's, or else the first but `foes`."""
        sides = self.listed_sides
        likely = [self.party, PARTY, *(side for side in sides if fold(side) != FOES)]
        return next((side for side in likely if side in sides), PARTY)

    @property
    def opposition(self) -> str:
        """The side that new units join unless they are given another."""
        players = self.players
        others = [side for side in self.sides if side != players]
        return next((side for side in others if fold(side) == FOES), others[-1] if others else FOES)

    @property
    def listed_sides(self) -> list[str]:
        return list({unit.side: None for unit in self.everyone.values()})

    def allies(self, unit: U) -> list[U]:
        return [each for each in self.units.values() if each.side == unit.side and each is not unit]

    def enemies(self, unit: U) -> list[U]:
        side = unit.side
        return [each for each in self.units.values() if each.side != side]


AnyFight = Fight[Any]
R = TypeVar("R", bound=Record)


def clone(record: R) -> R:
    """A deep copy, for trying a rule without touching the fight."""
    return msgspec.json.decode(msgspec.json.encode(record), type=type(record))


EventKind = Literal["", "story", "routine"]  # the report leads with one, and leaves out the other


class Event(Record):
    """A line of the log."""

    text: str  # the GM's wording; empty if the line is for players alone
    round: int = 0
    tone: Tone = "plain"
    told: dict[str, str] = {}  # each side's wording, fixed when it happened
    kind: EventKind = ""

    def wording(self, side: str | None) -> str:
        return self.text if side is None else self.told.get(side, "")
