"""The targets and the weapons that an action's key offers, the likeliest first."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Protocol, cast

from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Arg
from tracker.engine.questions import Choice
from tracker.engine.table import Table
from tracker.rules.shared.mapped.aiming import blocked, likeliest, or_a_blast, target_choice
from tracker.rules.shared.mapped.state import steps
from tracker.rules.written.actions.arms import Arms
from tracker.rules.written.actions.heading import Heading
from tracker.rules.written.display import figures
from tracker.rules.written.outline import ranges
from tracker.rules.written.outline.game import fight_of, game_of
from tracker.rules.written.outline.state import Combat, Fighter

_MOST_MEASURED = 30  # of a crowd of targets, the nearest first


class _Player(Protocol):
    """The rule set, which reads an action's workings when they are first wanted."""

    def act(self, name: str, table: Table, actor: Any, *args: Any, **kwargs: Any) -> None: ...
    def reaches(self, name: str, table: Table, actor: Fighter, target: Fighter) -> bool: ...
    def meant(self, name: str, table: Table, actor: Fighter) -> Any: ...
    def reactor(self, name: str, table: Table) -> Fighter | None: ...
    def move(self, table: Table, actor: Fighter, other: Any, way: str, to: str) -> None: ...


def player(table: Table) -> _Player:
    return cast(_Player, table.rules)


def target_kind(heading: Heading, arms: Arms) -> Any:
    words = str(heading.keys.get("label") or heading.name.replace("_", " "))
    prompt = f"{words.capitalize()}: whom?"
    kind: Any = list[Fighter] if heading.weapon or heading.target == "several" else Fighter
    if heading.by_gm:
        return Annotated[kind, Arg(prompt, choices=_living)]

    def choices(table: Table, actor: Fighter | None) -> list[Choice]:
        found = targets(table, actor, heading.target)
        if actor and heading.weapon and table.interactive and fight_of(table).map:
            found[:_MOST_MEASURED] = _by_reach(heading, table, actor, found[:_MOST_MEASURED])
        return found

    arg = Arg(
        "{actor} attacks whom?" if heading.name == "attack" else f"{{actor}}, {prompt.lower()}",
        choices=choices,
        default=lambda *asked: likeliest(choices(*asked)),
    )
    if heading.weapon and heading.target != "several":
        arg = _or_itself(or_a_blast(arg, partial(_in_use, arms)), arms)
    return Annotated[kind, arg]


def _living(table: Table, actor: None) -> list[Fighter]:
    return [each for each in fight_of(table).units.values() if each.fate != "dead"]


def _or_itself(target: Arg, arms: Arms) -> Arg:
    """Nobody need be named for a weapon that has been chosen, and that it uses on itself."""

    def unnamed(table: Table, actor: Any) -> bool:
        inward = actor and arms.is_inward(fight_of(table), actor, kit.chosen(table, actor))
        return bool(inward or (target.by_place and target.by_place(table, actor)))

    return replace(target, by_place=unnamed) if arms.inward else target


def targets(table: Table, actor: Fighter | None, kind: str = "enemy") -> list[Choice]:
    """Enemies who are up or beside it, or else the fallen. Any other unit's key still answers."""
    fight, game = fight_of(table), game_of(table)
    units = [each for each in table.known(fight.units.values()) if each.fate != "dead"]
    if actor and kind in ("enemy", "several"):
        units = [each for each in units if each.side != actor.side]
        at_its_feet = [e.id for e in units if fight.map and e.down and fight.beside(actor, e)]
        up = [e for e in units if not e.down or game.may_rise(fight, e) or e.id in at_its_feet]
        units = up or units
        units.sort(key=lambda each: _unlikeliness(fight, actor, each))
    elif actor:
        units = [each for each in units if kind == "anyone" or each.side == actor.side]
        units.sort(key=lambda e: (e.side != actor.side, not e.down, not game.ask("hurt", fight, e)))

    def choice(unit: Fighter) -> Choice:
        if actor and actor.id in unit.partings and unit.id == fight.active:
            return target_choice(unit, "", "leaving", "leaving")
        where = ranges.in_words(game, fight, actor, unit) if actor else ""
        worst = [each.replace("_", " ") for each in game.shown(unit)[:1]]
        detail = ", ".join(filter(None, [*worst, where]))
        return target_choice(unit, blocked(fight, actor, unit), detail, where)

    return list(map(choice, units))


def _by_reach(heading: Heading, table: Table, actor: Fighter, found: list[Choice]) -> list[Choice]:
    def marked(choice: Choice) -> Choice:
        unit = fight_of(table).units[choice.value.removeprefix("#")]
        if choice.enabled and not player(table).reaches(heading.name, table, actor, unit):
            return target_choice(unit, "out of reach", "", "")
        return choice

    return sorted(map(marked, found), key=lambda each: not each.enabled)


def _unlikeliness(fight: Combat, actor: Fighter, foe: Fighter) -> tuple[object, ...]:
    """One that can be hit comes first: its last target, unless another is now beside it.

    Out of turn, it is the one who acts.
    """
    apart = steps(actor.at, foe.at) if fight.map else 0
    return (
        blocked(fight, actor, foe) * (actor.id not in foe.partings),
        foe.id != fight.active,
        foe.down,
        apart > 1,
        foe.id != actor.last_target,
        foe.hidden,
        apart,
    )


def weapons(arms: Arms, table: Table, actor: Fighter | None) -> list[Choice]:
    game = game_of(table)
    unarmed = [game.outline.unarmed.name] if game.outline.unarmed else []
    if actor and table.unattended:  # a tactic borrows none, and reads no details
        return [*(Choice(each.name) for each in actor.carried), *map(Choice, unarmed)]
    shown = actor.carried if actor and table.interactive else ()
    own = {each.name: figures(game, each) for each in shown}
    found = [
        each._replace(detail=", ".join(filter(None, [own.get(each.value), each.detail])))
        for each in kit.weapon_choices(table, actor, *unarmed)
    ]
    if not (actor and arms.suits):
        return found
    at_hand = [*actor.carried, *filter(None, [game.outline.unarmed])]
    suited = arms.among(fight_of(table), actor, at_hand)
    unfit = {each.name for each in at_hand} - {each.name for each in suited}
    found = [each._replace(enabled=False) if each.value in unfit else each for each in found]
    return sorted(found, key=lambda each: not each.enabled)


def first_weapon(arms: Arms, table: Table, actor: Fighter | None) -> str | None:
    weapon = _in_use(arms, table, actor)
    return weapon.name if weapon else None


def _in_use(arms: Arms, table: Table, actor: Fighter | None) -> Any:
    suited = arms.unasked(fight_of(table), actor) if actor else ()
    meant = actor and player(table).meant(arms.action, table, actor)
    return meant or kit.in_hand(suited)
