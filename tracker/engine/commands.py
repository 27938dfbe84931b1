"""A command is declared once, by its handler's signature.

    @command("attack", key="a", turn=True, asks=(ROLL,))
    def attack(fight, table, actor: Fighter, target: Fighter, *, dm: int = 0, surprise=False):
        '''Attack a target.'''

After `fight` and `table`: `actor` is who acts; other positional parameters are arguments;
keyword-only ones are KEY=VALUE options, or flags if bool; `**fields` takes any other KEY=VALUE.
Parsing, questions, completion, help and the bar's keys all derive from that.
A command is the GM's alone, unless it declares what `players` may do with it.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from tracker.engine.fields import optional
from tracker.engine.questions import Ask, Choice
from tracker.engine.state import Unit

Handler = Callable[..., None]
MORE = "k"  # a key such as `kh` is this one, which lists a game's other actions, and then `h`


@dataclass(frozen=True, eq=False)
class Arg:
    """More about a parameter, given through `Annotated`. Callbacks take `(table, actor)`."""

    prompt: str = ""  # `{actor}` is the actor's name, and `{whom}` those of the units named last
    low: int | None = None
    high: int | None = None
    # Units to offer, or the valid words. Any unit may still be named: the rule decides.
    choices: Callable[[Any, Any], Sequence[Choice] | Sequence[Unit]] | None = None
    default: Callable[[Any, Any], str | Unit | None] | None = None  # what Enter answers
    free: bool = False  # the choices are only suggestions
    rest: bool = False  # takes all the remaining words
    verbatim: bool = False  # takes the rest of the line, `=` and quotes included
    asked: bool = False  # optional on a typed line, but asked when begun by a key
    explain: Callable[[Any, Any, str], str] | None = None  # live help for the text typed so far
    metavar: str = ""
    whole: bool = False  # a side's name takes in those of it that are away
    several: Callable[[Any, Any], bool] | None = None  # for a list: whether to offer more than one
    or_place: str = ""  # the option that takes the word, if it names no unit but a cell of the map
    by_place: Callable[[Any, Any], bool] | None = None  # whether a key leaves it for a cell
    early: str = ""  # the key that asks for this option while a unit is being asked for


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str  # as typed: `defend-op`, `with`
    attribute: str  # as in Python: `defend_op`, `with_`
    kind: Any
    arg: Arg
    positional: bool
    default: Any

    @cached_property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @cached_property
    def takes(self) -> Literal["unit", "units", "flag", "number", "choice", "text"]:
        if get_origin(self.kind) is list:
            return "units"
        if get_origin(self.kind) is Literal or (self.kind is str and self.arg.choices):
            return "text" if self.arg.free else "choice"
        if issubclass(self.kind, Unit):
            return "unit"
        if self.kind is bool:
            return "flag"
        return "number" if self.kind is int else "text"

    @cached_property
    def literals(self) -> tuple[str, ...]:
        return get_args(self.kind) if get_origin(self.kind) is Literal else ()

    @property
    def usage(self) -> str:
        value = self.arg.metavar or "|".join(self.literals)
        if self.positional:
            text = value or self.name.upper()
        elif self.takes == "flag":
            text = self.name
        else:
            text = f"{self.name}={value or ('N' if self.takes == 'number' else self.name.upper())}"
        return text if self.required else f"[{text}]"


class Players:
    """A player may give the command for a unit of theirs, and choose these arguments only.

    They get each dial that changes nothing else. Any other argument takes its default.
    """

    def __init__(
        self,
        *arguments: str,
        itself: str = "",
        offered: Callable[[Any, Any], bool] | None = None,
        turn: bool = False,
        label: str = "",
        instead_of: str = "",
        naming: Callable[[Any, Any], str] | None = None,
        barred: Callable[[Any, Any], str] | None = None,
    ) -> None:
        self.arguments = frozenset(arguments)
        self.itself = itself  # the argument that names the player's own unit
        self.offered = offered  # in place of `available`, where that would tell a secret
        self.turn = turn  # a player needs the turn for it, though the GM does not
        self.label = label
        self.instead_of = instead_of  # a common verb that would only do the same
        self.naming = naming  # what the unit could do with it, which is then not folded away
        self.barred = barred  # why it is not offered in the unit's own turn, if it is not


def always(fight: object, unit: Unit) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Command:
    verb: str
    handler: Handler
    key: str = ""
    label: str = ""  # beside its key in the bar, if not the verb
    turn: bool = False  # only in the actor's turn
    asks: Sequence[Ask] = ()
    # Whether its key is worth showing for this unit, and whom to offer as actor: `(fight, unit)`.
    available: Callable[[Any, Any], bool] | None = None
    away: bool = False  # it may be given by or to units that are off the field
    players: Players | None = None
    waived_by: str = ""  # the flag with which it needs no turn after all

    @property
    def help(self) -> str:
        return " ".join((self.handler.__doc__ or "").split("\n\n")[0].replace("`", "").split())

    @cached_property
    def _signature(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.handler).parameters.values())[2:]

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.handler, include_extras=True)

    @cached_property
    def actor(self) -> Literal["needed", "optional", "none"]:
        if "actor" not in self._hints:
            return "none"
        return "optional" if optional(self._hints["actor"])[1] else "needed"

    @cached_property
    def actor_arg(self) -> Arg:
        """`actor: Annotated[Fighter, Arg("Who surrenders?")]` may have a default too."""
        return _unwrap(self._hints["actor"])[1]

    @property
    def actor_prompt(self) -> str:
        return self.actor_arg.prompt or f"{(self.label or self.verb).capitalize()}: which unit?"

    @cached_property
    def takes_fields(self) -> bool:
        return any(each.kind is each.VAR_KEYWORD for each in self._signature)

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(
            _parameter(each, self._hints[each.name])
            for each in self._signature
            if each.name != "actor" and each.kind is not each.VAR_KEYWORD
        )

    @cached_property
    def by_attribute(self) -> dict[str, Parameter]:
        return {each.attribute: each for each in self.parameters}

    @cached_property
    def early(self) -> list[Parameter]:
        return [each for each in self.parameters if each.arg.early]

    @cached_property
    def needs(self) -> frozenset[str]:
        return frozenset(each.attribute for each in self.parameters if each.required)

    @property
    def syntax(self) -> str:
        words = [self.verb, *(each.usage for each in self.parameters)]
        return " ".join([*words, "[FIELD=VALUE...]"] if self.takes_fields else words)

    @property
    def usage(self) -> str:
        """The syntax, and the questions that can be answered in advance."""
        return " ".join([self.syntax, *(f"[{ask.key}=]" for ask in self.asks)])


def _parameter(declared: inspect.Parameter, hint: Any) -> Parameter:
    kind, arg = _unwrap(hint)
    name = declared.name.rstrip("_").replace("_", "-")
    positional = declared.kind is not declared.KEYWORD_ONLY
    return Parameter(name, declared.name, kind, arg, positional, declared.default)


def _unwrap(hint: Any) -> tuple[Any, Arg]:
    kind, arg = optional(hint)[0], Arg()
    if get_origin(kind) is Annotated:
        kind, arg = get_args(kind)[:2]
    return optional(kind)[0], arg


def command(
    verb: str,
    *,
    key: str = "",
    label: str = "",
    turn: bool = False,
    asks: Sequence[Ask] = (),
    available: Callable[[Any, Any], bool] | None = None,
    away: bool = False,
    players: Players | None = None,
) -> Callable[[Handler], Command]:
    """Declare a command. The first paragraph of the handler's docstring is its help."""
    return lambda handler: Command(verb, handler, key, label, turn, asks, available, away, players)
