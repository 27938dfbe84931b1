"""A game's actions as commands. Each handler is given the signature that its heading describes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from inspect import Parameter, Signature
from typing import Annotated, Any, Literal

from tracker.engine.commands import Arg, Command, Players, command
from tracker.engine.errors import Malformed
from tracker.engine.fields import read_value
from tracker.engine.naming import take_units
from tracker.engine.questions import Ask, Choice, keyed
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.rules.shared.mapped.aiming import At
from tracker.rules.shared.mapped.moving import To, on_a_map
from tracker.rules.shared.ranging import pairs_of, tell_range
from tracker.rules.written import offers
from tracker.rules.written.actions.arms import Arms
from tracker.rules.written.actions.heading import PRICED, Heading
from tracker.rules.written.outline import ranges
from tracker.rules.written.outline.game import Asked, Game, fight_of, game_of
from tracker.rules.written.outline.kinds import Declared
from tracker.rules.written.outline.state import Combat, Fighter
from tracker.space.cells import number

_ROLL, _DAMAGE = Ask("roll", "the roll's dice"), Ask("damage", "the damage dice")


def commands_of(game: Game, headings: dict[str, Heading]) -> Iterator[Command]:
    for name, heading in headings.items():
        if name == "move":
            able = game.asking(heading.keys.get("if", "yes"), bool, "if")
            yield replace(_move, available=partial(_may_move, game, able))
        elif name not in PRICED:
            yield from _commands(game, name, heading)
    if game.outline.bands:
        yield _range


def _may_move(game: Game, able: Asked, fight: Combat, unit: Fighter) -> bool:
    return bool((fight.map or game.outline.bands) and able(fight, unit))


def _commands(game: Game, name: str, heading: Heading) -> Iterator[Command]:
    arms = Arms(game, heading)
    parameters = list(_parameters(game, heading, arms))
    tests = [game.asking(heading.keys["if"], bool, "if")] if "if" in heading.keys else []
    tests += [arms.any_for] if arms.suits else []
    theirs = [
        each.attribute
        for key, each in (heading.arguments | heading.options).items()
        if read_value(
            bool, each.more.get("players", "yes" if key in heading.arguments else "no"), "players"
        )
    ]
    dealing = "damage" in str(heading.keys).lower() or "deal" in str(heading.keys).lower()
    own = Command(
        heading.verb,
        _handler(name, heading, parameters, heading.about),
        "d" if heading.name == "damage" else heading.key,
        read_value(str, heading.keys.get("label", ""), "label"),
        turn=heading.turn,
        asks=[_ROLL] if heading.name == "damage" else [_ROLL] * heading.rolls + [_DAMAGE] * dealing,
        available=(lambda *asked: all(test(*asked) for test in tests)) if tests else None,
        away=heading.by_gm,
        players=None if heading.by_gm else Players("target", "with_", *theirs),
        waived_by=f"{heading.waiver}_" if heading.waiver else "",
    )
    yield own
    if flag := heading.waiver:
        about = heading.out_of_turn.get("about") or f"Take {heading.verb} out of turn."
        others = [each for each in parameters if each.name != f"{flag}_"]
        who = Arg(default=lambda table, _: offers.player(table).reactor(name, table))
        others[0] = others[0].replace(annotation=Annotated[Fighter, who])
        handler = _handler(name, heading, others, read_value(str, about, "about"), {flag: True})
        key = str(heading.out_of_turn.get("key", "")).removesuffix("none")
        able = own.available or game.standing
        yield replace(
            own,
            verb=flag.replace("_", "-"),
            handler=handler,
            key=key,
            label="",
            turn=False,
            available=lambda fight, unit: unit.id != fight.active and able(fight, unit),
            waived_by="",
        )


def _handler(
    name: str,
    heading: Heading,
    parameters: list[Parameter],
    about: str,
    fixed: Mapping[str, bool] = {},
) -> Callable[..., None]:
    def handler(fight: Combat, table: Table, **values: Any) -> None:
        actor, target = values.pop("actor", None), values.pop("target", [])
        common = {key: values.pop(key) for key in ("with_", "range_", "at", "dm") if key in values}
        given: dict[str, Any] = {fold(key): value for key, value in {**values, **fixed}.items()}
        _read_words(heading, given)
        actor = (not table.author and _named_first(heading, given, fight)) or actor
        if actor:
            _complete(game_of(table), heading, given, fight, actor)
            table.require(not actor.down, f"{actor.name} is out of the fight.")
        targets = target if isinstance(target, list) else [target]
        offers.player(table).act(name, table, actor, targets, given, **common)

    fixed_ones = [Parameter(each, Parameter.POSITIONAL_OR_KEYWORD) for each in ("fight", "table")]
    handler.__signature__ = Signature([*fixed_ones, *parameters])  # type: ignore[attr-defined]
    handler.__annotations__ = {each.name: each.annotation for each in parameters}
    handler.__doc__ = about
    return handler


def _read_words(heading: Heading, given: dict[str, Any]) -> None:
    """People type a flag straight after the dice, as in `8d6 fire half`."""
    flags = {fold(key) for key, each in heading.options.items() if each.kind == "flag"}
    for name, declared in heading.given.items():
        if (text := given.get(key := fold(name))) and declared.kind == "dice":
            words = text.split()
            while words[1:] and fold(words[-1]) in flags:
                given[fold(words.pop())] = True
            given[key] = declared.read(" ".join(words).rstrip(","))
        elif text and declared.kind == "text" and declared.words:
            given[key] = declared.read(text)


def _complete(
    game: Game, heading: Heading, given: dict[str, Any], fight: Combat, actor: Fighter
) -> None:
    """The beginning of just one of the rows that an argument suggests is that row."""
    for name, declared in heading.given.items():
        if (text := given.get(key := fold(name))) and (among := declared.more.get("among")):
            rows = game.asking(among, dict, "among")(fight, actor) or ()
            begun = [row for row in rows if fold(row).startswith(fold(text))]
            given[key] = begun[0] if len(begun) == 1 else text


def _named_first(heading: Heading, given: dict[str, Any], fight: Combat) -> Fighter | None:
    """What needs no turn and takes only some words may have who does it before them."""
    kinds = [each.kind for each in heading.arguments.values()]
    if heading.turn or heading.by_gm or heading.target != "none" or kinds != ["text"]:
        return None
    key = fold(next(iter(heading.arguments)))
    words = str(given.get(key, "")).split()
    names = {fold(each.name) for each in fight.units.values()}
    if not any(fold(" ".join(words[:length])) in names for length in range(1, len(words))):
        return None
    units, given[key] = take_units(fight, " ".join(words), many=False)
    return units[0]


def _parameters(game: Game, heading: Heading, arms: Arms) -> Iterator[Parameter]:
    def placed(name: str, kind: Any, default: Any = Parameter.empty) -> Parameter:
        return Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, annotation=kind, default=default)

    def keyword(name: str, kind: Any, default: Any) -> Parameter:
        return Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)

    aimed = heading.target != "none"
    words = str(heading.keys.get("label") or heading.name.replace("_", " "))
    if not heading.by_gm:
        yield placed("actor", Fighter)
    if aimed:
        yield placed("target", offers.target_kind(heading, arms))
    for index, each in enumerate(heading.arguments.values(), 1):
        last = index == len(heading.arguments) and each.kind in ("text", "dice")
        kind = _argument(game, each, words, rest=last, asked=True)
        yield placed(each.attribute, kind, Parameter.empty if each.needed else each.default)
    if heading.weapon:
        weapon = Arg(
            "With which weapon?" if heading.target != "ally" else "With what?",
            choices=partial(offers.weapons, arms),
            default=partial(offers.first_weapon, arms),
            metavar="WEAPON",
            early="w",
        )
        yield keyword("with_", Annotated[str, weapon], "")
    if aimed and game.outline.bands and not heading.by_gm:
        band = Arg("At what range?", choices=_bands, metavar="BAND")
        yield keyword("range_", Annotated[str, band], "")
    if heading.rolls:
        yield keyword("dm", Annotated[int, Arg("The modifier for the situation?")], 0)
    for each in (heading.options | heading.reactions).values():
        asked = read_value(bool, each.more.get("ask", "no"), "ask")
        yield keyword(each.attribute, _argument(game, each, words, asked=asked), each.default)
    if heading.waiver:
        yield keyword(f"{heading.waiver}_", bool, False)
    if heading.weapon and aimed:
        yield keyword("at", At, "")


def _argument(game: Game, declared: Declared, action: str, **more: Any) -> Any:
    if among := declared.more.get("among"):
        rows = game.asking(among, dict, "among")

        def choices(table: Table, actor: Fighter | None) -> list[Choice]:
            return [Choice(each) for each in (actor and rows(fight_of(table), actor)) or ()]

        more |= {"choices": choices, "free": True}
    elif declared.kind == "text" and declared.words:
        more |= {"choices": lambda table, actor: list(map(Choice, declared.words)), "free": True}
    prompt = f"{action.capitalize()}: {declared.about or declared.name.replace('_', ' ')}?"
    metavar = "N" if declared.kind == "dice" else ""
    arg = Arg(prompt, declared.low, declared.high, metavar=metavar, **more)
    return Annotated[int if declared.kind == "number" else declared.type, arg]


def _bands(table: Table, actor: object) -> list[Choice]:
    return keyed(game_of(table).outline.bands)


_WAY = Arg(
    "{actor} moves which way?", metavar="toward|away|SQUARE", or_place="to", by_place=on_a_map
)
_WHOM = Arg(
    "Toward or away from whom?",
    choices=offers.targets,
    default=lambda *asked: next((each.value for each in offers.targets(*asked)), None),
    asked=True,
)


@command("move", key="m", turn=True, players=Players("direction", "unit"))
def _move(
    fight: Combat,
    table: Table,
    actor: Fighter,
    direction: Annotated[Literal["toward", "away"], _WAY],
    unit: Annotated[Fighter | None, _WHOM] = None,
    *,
    to: To = "",
) -> None:
    """Move to a square. With no map, it is toward or away from a unit, or the nearest enemy."""
    offers.player(table).move(table, actor, unit, direction, to)


@command("range", key="f", available=lambda fight, unit: not fight.map)
def _range(
    fight: Combat,
    table: Table,
    units: Annotated[list[Fighter], Arg("The range from whom?")],
    others: Annotated[list[Fighter], Arg("To whom?")],
    band: Annotated[str, Arg("At what range?", choices=_bands, metavar="BAND")],
) -> None:
    """Say how far apart two units, comma lists or sides are. It takes no action."""
    if fight.map:
        raise Malformed("On a map, the squares give the range.")
    for one, other in pairs_of(units, others):
        ranges.put_apart(one, other, ranges.bands(game_of(table), fight)[band])
    tell_range(units, others, band, table)
