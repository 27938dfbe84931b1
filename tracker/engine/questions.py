"""What a command may stop to ask."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from tracker.engine.meanings import Place
from tracker.engine.state import Unit
from tracker.engine.text import signed

ROLL_ONE = "?"  # in place of a face: the tracker rolls this die
ROLL_ALL = "*"  # and every later die of the command
TOTAL = "="  # before a number: what the dice came to, as their holder called it out


class Ask(NamedTuple):
    """A question that `KEY=VALUE` can answer in advance."""

    key: str
    help: str
    sides: int | None = None  # for a die that always has this many
    named: bool = False  # its faces have names too
    players: bool = False  # a player may answer it for their unit; else it is the GM's


# Any command may set off a trait.
TRAIT_DICE = Ask("trait", "the dice of any traits, in turn")
TRAIT_CHOICE = Ask("choose", "yes or no, to each trait that asks")


class Choice(NamedTuple):
    value: str
    label: str = ""
    key: str = ""  # if any choice has none, the question is a list that filters as one types
    detail: str = ""
    enabled: bool = True  # a disabled choice is shown dim; the rule still decides
    public: str = ""  # of a unit: as much of the detail as a player may read

    def __str__(self) -> str:
        return self.label or self.value


class Dial(NamedTuple):
    """A key that changes the command's arguments while its first roll is waiting."""

    key: str
    label: str  # without one, it works but is not shown
    sets: Mapping[str, object] = {}  # new values, by argument name
    asks: str = ""  # or an argument to ask for
    enters: bool = False  # the question is then answered, as Enter would


def modifier_dial(dm: int) -> Dial:
    """Asks for a command's `dm`, on the same key in every rule set."""
    return Dial("m", f"mod {signed(dm)}" if dm else "mod", asks="dm")


def dm_dials(dm: int, up: str = "easier", down: str = "harder") -> list[Dial]:
    return [Dial("+", up, {"dm": dm + 1}), Dial("-", down, {"dm": dm - 1}), modifier_dial(dm)]


class Stakes(NamedTuple):
    """What hangs on a roll. `fate` plays it on copies, with the given table, and names the end."""

    label: str
    fate: Callable[[Any], str]  # an empty name is not reported


class Told(NamedTuple):
    """A question as players may hear it."""

    own: str = ""  # for the side of the unit that answers
    judge: Callable[[int], str] | None = None  # a roll's outcomes, as that side would reckon them
    public: str = ""  # for the other sides that see everyone it is about
    about: Sequence[Unit] = ()
    unsuspecting: bool = False  # no secret condition is in it, so it is told whatever the unit has


def attack_told(actor: Unit, target: Unit, working: str = "") -> Told:
    """For the roll of an attack. The working must be of an `unsuspecting` actor, and hold none of
    the target's numbers."""
    deed = f"{actor.name} attacks {target.name}"
    own = f"{deed}: {working}" if working else deed
    return Told(own, public=deed, about=(actor, target), unsuspecting=True)


class Prompt(NamedTuple):
    """How a roll is put to whoever holds the dice."""

    text: str
    dials: Sequence[Dial] = ()
    stakes: Stakes | None = None
    judge: Callable[[int], str] | None = None
    told: Told | None = None
    totalled: bool = False  # the rule has looked for a total, and would take one


@dataclass(frozen=True)
class Roll:
    count: int  # dice still wanted
    sides: int
    judge: Callable[[int], str] | None = None  # names the outcome of the dice's total
    each: bool = False  # `judge` takes each die alone
    stakes: Stakes | None = None
    given: tuple[int, ...] = ()  # faces of this roll that are already known
    totalled: bool = False  # a total will do in place of the faces


class Pointing(NamedTuple):
    """How a cell is chosen on the map."""

    start: Place
    preview: Callable[[Place], str]  # what choosing it would cost, or why it cannot be chosen
    trace: Callable[[Place], Sequence[Place]] = lambda at: ()  # the way there, or what it touches
    reach: Callable[[Place], bool] | None = None
    endangers: Callable[[Place], Sequence[str]] = lambda at: ()  # the ids of friends


@dataclass(frozen=True)
class Question:
    key: str
    prompt: str
    kind: Literal["roll", "choice", "unit", "units", "number", "text", "place"]
    # Where the answer goes in the order: on the tape, in an argument, or as the one who acts.
    fills: Literal["answer", "argument", "actor"] = "answer"
    choices: Sequence[Choice] = ()  # for text, suggestions
    default: str | None = None
    dials: Sequence[Dial] = ()
    roll: Roll | None = None
    pointing: Pointing | None = None
    explain: Callable[[str], str] | None = field(default=None)  # live help for typed text
    to: str = ""  # the id of the unit whose player may answer. The GM always may.
    told: Told = field(default_factory=Told)
    several: bool = False  # of units: more than one is expected
    passed_over: int = 0  # the gaps on the tape that come before its answer


class Unanswered(Exception):
    """The tape has run out. The half-changed copy of the fight is dropped."""

    def __init__(self, question: Question) -> None:
        self.question = question


def reference(unit: Unit) -> str:
    """Names one unit beyond doubt, whatever its name holds."""
    return f"#{unit.id}"


def unit_choice(unit: Unit, detail: str = "", public: str = "") -> Choice:
    details = [detail, "hidden" if unit.hidden else ""]
    return Choice(
        reference(unit), unit.name, unit.key, ", ".join(filter(None, details)), True, public
    )


def keyed(choices: Iterable[str | Choice]) -> list[Choice]:
    """Choices that one key answers: each gets the first of its letters that is free."""
    result = [each if isinstance(each, Choice) else Choice(each) for each in choices]
    taken = {each.key for each in result}
    for index, choice in enumerate(result):
        letters = (each for each in str(choice).lower() + "123456789" if each.isalnum())
        if not choice.key and (key := next((each for each in letters if each not in taken), "")):
            taken.add(key)
            result[index] = choice._replace(key=key)
    return result
