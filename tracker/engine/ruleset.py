"""What a rule set gives the engine.

Wherever a method takes `side`, None is the GM. For a side, the answer must be built from what
that side knows, and nothing else.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import msgspec

from tracker.engine.book import Book
from tracker.engine.commands import Command
from tracker.engine.errors import ROUND_OVER, unknown
from tracker.engine.fields import specs
from tracker.engine.meanings import Badge, Choosing, Fate, Map, Row, Section, Slot
from tracker.engine.moments import Traits, Vocabulary
from tracker.engine.naming import split_name
from tracker.engine.order import Order
from tracker.engine.questions import Ask
from tracker.engine.state import AnyFight, U, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.engine.tree import Tree

F = TypeVar("F", bound=AnyFight)


class Setting(NamedTuple):
    """A name that `set` takes, with a meaning of its own. It comes before a field of that name."""

    help: str
    apply: Callable[[Any, Any, str, Table], None]  # (fight, unit, value, table)
    afield: bool = False  # it means nothing for a unit that is away


class LastKnown(NamedTuple):
    signs: Sequence[Badge]
    fate: Fate = ""


class RuleSet(ABC, Generic[F, U]):
    id: str  # its folders' name
    title: str
    summary: str
    fight_type: type[F]
    unit_type: type[U]
    book: Book[Any] | None = None  # its numbers and tables
    vocabulary = Vocabulary()  # what it lends to traits
    own_commands: Sequence[Command]  # one with a common verb replaces that command
    # Each gives a unit's next legal command, from what its side knows. The first is the default.
    tactics: Mapping[str, Callable[[F, U], Order]]
    asks: Sequence[Ask] = ()  # what any command may lead to, as turns and rounds change
    wound_asks: Sequence[Ask] = ()  # what `damage` and `heal` may ask
    settings: Mapping[str, Setting] = {}
    # The game's own pools that `spend` draws on: (fight, unit, points, table).
    spendable: Mapping[str, Callable[[F, U, int, Table], None]] = {}
    family_commands: Sequence[Command] = ()  # those of every game with its kind of turns
    kin: Sequence[str] = ()  # rule sets with like characters, whose libraries this one also reads
    kept_keys = ""  # given to no unit, since they mean something else as a target is chosen
    pane_titles: tuple[str, str, str] = ("Order", "Pools", "Wounds")
    # For a game that is written in a file: the file as a fight keeps it, and its sections.
    source = ""
    sections: Mapping[str, Tree] = {}

    # They are written against this class, so `tracker.rules` hands them in.
    common_commands: ClassVar[Callable[[Any], Sequence[Command]]]
    traits_for: ClassVar[Callable[[Any, Table], Traits]]
    find: ClassVar[Callable[..., Any]]  # by `id` and `source`

    def __reduce__(self) -> tuple[Any, ...]:
        """So that a simulation can send it to another process."""
        return RuleSet.find, (self.id, self.source)

    @cached_property
    def commands(self) -> dict[str, Command]:
        """Every command, by folded verb."""
        found = {fold(each.verb): each for each in self.own_commands}
        return found | {
            fold(c.verb): c for c in self.common_commands() if fold(c.verb) not in found
        }

    def command(self, verb: str) -> Command:
        if fold(verb) not in self.commands:
            raise unknown("command", verb, [each.verb for each in self.commands.values()])
        return self.commands[fold(verb)]

    def read_state(self, state: dict[str, Any]) -> F:
        """A fight from a saved state of any format. Override it to read an older shape."""
        fight = msgspec.convert(state, self.fight_type)
        if fight.keys and not fight.last_id:  # format 1
            fight.last_id = len(fight.keys)
            fight.unmet = [unit.id for unit in fight.units.values() if unit.hidden]
            fight.public_numbers = {stem: list(given) for stem, given in fight.numbers.items()}
            for stem, number in (split_name(fight.units[each].name) for each in fight.unmet):
                with suppress(KeyError, ValueError):
                    fight.public_numbers[stem].remove(number)
        return fight

    def has_field(self, name: str) -> bool:
        return fold(name) in specs(self.unit_type) or fold(name) in map(fold, self.settings)

    # Units

    def enlist(self, fight: F, unit: U, given: Mapping[str, Any], table: Table) -> None:
        """Complete a new unit. All that came with it are in `fight.units` already.

        `given` holds the attributes that the GM wrote. Before the fight, `fight.round` is 0.
        """

    def discharge(self, fight: F, unit: U, table: Table) -> None:
        """Forget a unit that is about to be removed or go away. Any turn that it had has ended."""

    def rejoin(self, fight: F, unit: U, table: Table) -> None:
        """A unit that was away is in `fight.units` again."""

    def copy_range(self, before: F, old: tuple[U, U], fight: F, new: tuple[U, U]) -> None:
        """With no map, put a pair as far apart as another was in another state."""

    def corrected(self, fight: F, unit: U, before: U, table: Table) -> None:
        """Make what follows from the GM's `set` follow."""

    def option_changed(self, fight: F, name: str, table: Table) -> None:
        """Make what follows from a changed world rule follow."""

    def rest(self, unit: U) -> None:
        """Restore the sheet fields that a fight wears down, on a copy that will be a template.

        The `rest` command calls `recuperate`, and not this.
        """

    def recuperate(self, fight: F, unit: U, minutes: int, table: Table) -> None:
        """The game's own part of a rest, which for a breather takes no minutes."""

    def restore(self, unit: U) -> None:
        """Undo all that fights have done to it. `corrected` is called next, as after a rest."""
        self.rest(unit)
        for key, spec in specs(self.unit_type).items():
            if spec.field.scope == "lasting" and key not in specs(Unit):
                setattr(unit, spec.attribute, spec.fresh_default())

    def pay_to_draw(self, fight: F, unit: U, weapon: Any, drop: bool, table: Table) -> None:
        """Before the old weapon leaves its hand."""

    def price_to_draw(self, unit: U, weapon: Any, drop: bool) -> str:
        """In words, if it costs anything."""
        return ""

    def pay_to_reload(self, fight: F, unit: U, table: Table) -> None:
        """Take the action that a reload costs."""

    def portable(self, fight: F, unit: U, fields: dict[str, Any]) -> None:
        """Amend a unit's written fields to stand outside this fight: names in place of ids."""

    @abstractmethod
    def damage(self, fight: F, unit: U, amount: int, table: Table) -> None: ...

    @abstractmethod
    def heal(self, fight: F, unit: U, amount: int, table: Table) -> None: ...

    @abstractmethod
    def standing(self, fight: F, unit: U) -> bool:
        """Whether the unit is still in the fight."""

    def fate(self, fight: F, unit: U) -> Fate:
        return "" if self.standing(fight, unit) else "down"

    def allegiance(self, unit: U) -> str:
        """The side that it belongs to, whomever it is made to fight for."""
        return unit.side

    def is_being_set(self, fight: F) -> bool:
        """The GM is still setting the field, so what a side glimpses there is not remembered."""
        return fight.mustering

    def runs_on(self, fight: F) -> bool:
        """Nothing is decided between its rounds, so the key that ends one begins the next."""
        return False

    def may_rise(self, fight: F, unit: U) -> bool:
        """It is down but will get up by itself, so the table is not told that its side lost."""
        return False

    def victor(self, fight: F) -> str | None:
        """The side that has won, or "" if nobody is left. None while the fight goes on."""
        first = ""
        for unit in fight.units.values():
            if unit.side != first and self.standing(fight, unit):
                if first:
                    return None
                first = unit.side
        return first

    # Turns. Use `bookkeeping.turns` to begin and end them, so that conditions expire.

    @abstractmethod
    def start_round(self, fight: F, table: Table) -> None:
        """`fight.round` has just gone up. `settle` is called next."""

    def end_round(self, fight: F, table: Table) -> None:
        """Called once in each round, when nobody is left to act or the GM cuts it short."""

    @abstractmethod
    def pass_turn(self, fight: F, table: Table) -> None:
        """The GM's `next`, in a round that is not over."""

    def claim_turn(self, fight: F, unit: U, table: Table) -> None:
        """Refuse a command that needs the turn, unless it is this unit's."""
        if fight.active == unit.id:
            return
        if fight.active:
            table.require(False, f"It is {fight.units[fight.active].name}'s turn.")
        else:
            table.require(False, ROUND_OVER)

    @abstractmethod
    def settle(self, fight: F, table: Table) -> None:
        """After every command: give the turn to whoever is due, or finish the round."""

    def anyone_may_act(self, fight: F) -> bool:
        """Whether a player may take the turn though nobody has given it."""
        return False

    def choosing(self, fight: F) -> Choosing | None:
        return None

    def due(self, fight: F, sides: Collection[str]) -> U | None:
        """The unit of these sides that the fight is waiting for, if it is for one of them."""
        unit: U | None = fight.units[fight.active] if fight.active else None
        return unit if unit and unit.side in sides else None

    # The board

    @abstractmethod
    def order(self, fight: F, side: str | None) -> Sequence[Slot]:
        """This round's order. The board drops the slots of units that the side does not see."""

    @abstractmethod
    def row(self, fight: F, unit: U, side: str | None) -> Row:
        """A unit's numbers. A side gets this only for its own units, and those opened to it."""

    @abstractmethod
    def signs(self, fight: F, unit: U, side: str) -> Sequence[Badge]:
        """What a side can tell of another's unit by looking: words, never numbers."""

    def sheet(self, fight: F, unit: U, side: str | None) -> Sequence[Section]:
        return ()

    def sees(self, fight: F, side: str, unit: U) -> bool:
        """Whether a side sees what the unit does now."""
        return unit.side == side or not unit.hidden

    def knows_of(self, fight: F, side: str, unit: U) -> bool:
        """Whether the unit is on that side's board at all."""
        return self.sees(fight, side, unit)

    def forget(self, fight: F, side: str) -> None:
        """Drop all that the side remembers of the ground and of other sides' units."""

    def last_known(self, fight: F, unit: U, side: str) -> LastKnown:
        """Of a unit that the side knows of, and does not see."""
        return LastKnown(self.signs(fight, unit, side))

    def situation(self, fight: F, side: str | None) -> Sequence[str]:
        """A few words for the title line."""
        return ()

    def notices(self, fight: F, side: str | None) -> Sequence[Badge]:
        """What hangs over the field rather than one unit, for the wounds pane."""
        return ()

    def map(self, fight: F, side: str | None) -> Map | None:
        return None

    def faults(self, fight: F) -> Iterable[str]:
        """Broken invariants, for tests and `simulate --check`. No pool may be negative anyway."""
        return ()


Rules = RuleSet[Any, Any]


def rules_of(table: Table) -> Rules:
    """The whole rule set, of which the table itself knows only a part."""
    return table.rules  # type: ignore[return-value]  # `cast` would be a second call
