"""Whom an attack can reach, and whom a blast catches."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from heapq import nlargest, nsmallest
from itertools import chain
from operator import or_
from typing import Annotated, Any, Generic, Literal, NamedTuple

from tracker.engine import limits
from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Arg
from tracker.engine.errors import Malformed
from tracker.engine.meanings import Place
from tracker.engine.questions import Choice, Pointing, reference, unit_choice
from tracker.engine.ruleset import rules_of
from tracker.engine.state import BaseWeapon, Unit
from tracker.engine.table import Table
from tracker.rules.shared.mapped.moving import SQUARE, on_a_map
from tracker.rules.shared.mapped.state import AnyMapped, M, MappedFight, MappedUnit, steps
from tracker.rules.shared.mapped.view import as_known
from tracker.space import cells
from tracker.space.squares.geometry import distance, is_along
from tracker.space.squares.plan import Plan

At = Annotated[str, Arg(metavar="SQUARE")]
_TRIED = 4  # foes, and squares near each, on which the edge of a blast is tried
Shape = Literal["ball", "cone", "line"]
Area = Callable[[Plan, int], int]  # the squares that a blast covers, from the one aimed at


def around(radius: int) -> Area:
    return lambda plan, square: plan.unshielded(square, radius)


def area_of(shape: Shape, size: int, actor: MappedUnit) -> Area:
    """A cone or a line starts beside the one who aims it, and runs on past the square aimed at."""

    def outward(plan: Plan, aim: int) -> int:
        start, fanning = actor.square, shape == "cone"
        near = cells.members(plan.unshielded(start, size))
        return cells.gather(each for each in near if is_along(start, aim, each, fanning=fanning))

    return around(size) if shape == "ball" else outward


class Aim(NamedTuple, Generic[M]):
    victims: list[M]  # the nearest to a blast's centre first
    at: str  # where it is aimed, if that is a square


def or_a_blast(target: Arg, weapon: Callable[[Table, Any], Any] = kit.in_use) -> Arg:
    """With a blast, an attack takes several targets; or on a map, if it has a size, a square."""

    def size(table: Table, actor: Unit | None) -> int | None:
        used = weapon(table, actor)
        return used.blast if used else None

    return replace(
        target,
        several=lambda table, actor: size(table, actor) is not None,
        or_place="at",
        by_place=lambda table, actor: on_a_map(table) and bool(size(table, actor)),
    )


def blocked(fight: AnyMapped, actor: MappedUnit | None, unit: MappedUnit) -> str:
    """A note for a list of targets."""
    return "" if actor is None or fight.in_line(actor, unit) else "no line of fire"


def target_choice(unit: Unit, why_not: str, detail: str, public: str) -> Choice:
    """One that cannot be hit says only why."""
    if why_not:
        return Choice(reference(unit), unit.name, unit.key, why_not, False, why_not)
    return unit_choice(unit, detail, public)


def likeliest(choices: Sequence[Choice]) -> str | None:
    """What Enter answers: the first, unless even that one cannot be hit."""
    return choices[0].value if choices and choices[0].enabled else None


def take_aim(
    fight: MappedFight[M],
    actor: M,
    named: list[M],
    at: str,
    weapon: BaseWeapon | None,
    table: Table,
    *,
    melee: bool = False,
    helpful: bool = False,
    shape: Shape = "ball",
) -> Aim[M]:
    """Begun by a key on a map, a blast asks for its square, even if a unit was named."""
    kit.check_targets(weapon, named)
    radius = weapon.blast if weapon and fight.map else None
    at = "" if (listed := kit.is_listed(table, named)) else at
    by_name = listed or (named and not at and (named[1:] or not (table.guided and radius)))
    if weapon is None or radius is None or by_name:
        if at or not named:
            raise Malformed("Only a weapon with a blast attacks a square, and only on a map.")
        if not (helpful or (weapon and weapon.blast is not None)):
            require_enemy(actor, named[0], table)
        for target in named if fight.map else ():
            require_line(fight, actor, target, table, melee=melee)
        return Aim(named, named[0].at)
    area = area_of(shape, radius, actor)
    at = landing(fight, actor, at, area, weapon.name, table, near=named[0].at if named else "")
    victims = caught(fight, at, area, table)
    table.unhide(actor)
    text = f"{actor.name} aims the {weapon.name or 'weapon'} at {at}"
    table.say(
        f"{text}, which catches {kit.caught_in_words(actor, victims)}.",
        public=f"{text}.",
        about=[actor],
    )
    return Aim(victims, at)


def require_enemy(actor: MappedUnit, target: MappedUnit, table: Table) -> None:
    """A friend's key is mostly a slip. One who is named in a typed command is meant."""
    if table.guided and target.side == actor.side and target is not actor:
        table.require(False, f"{target.name} is on {actor.name}'s own side.")


def require_line(
    fight: AnyMapped, actor: MappedUnit, target: MappedUnit, table: Table, *, melee: bool
) -> None:
    if not fight.in_line(actor, target):
        table.require(False, f"{actor.name} has no line of fire to {target.name}.")
    elif melee and not fight.beside(actor, target):
        table.require(False, f"{target.name} is not on a square beside {actor.name}'s.")


def caught(fight: MappedFight[M], at: str, area: Area, table: Table) -> list[M]:
    """Friends too, but not those whom a wall or a shut door shields."""
    reached, fate = area(fight.plan, fight.plan.find(at)), rules_of(table).fate
    there = (unit for unit in fight.units.values() if cells.holds(reached, unit.square))
    return sorted((u for u in there if fate(fight, u) != "dead"), key=lambda u: steps(u.at, at))


def landing(
    fight: AnyMapped,
    actor: MappedUnit,
    at: str,
    area: Area,
    what: str,
    table: Table,
    *,
    reach: int = cells.LARGEST,
    in_line: bool = True,
    near: str = "",  # where the cursor starts
) -> str:
    """The square on which something lands, asked for if it was not given."""

    def within_reach(plan: Plan) -> int:
        return plan.unshielded(actor.square, reach) if in_line else plan.everywhere

    if not at:
        known = as_known(fight, table)
        pointing = _pointing(known, actor, within_reach(known.plan), area, table)
        if near:
            pointing = pointing._replace(start=cells.place(fight.plan.find(near)))
        at = table.point(SQUARE, f"Where does the {what or 'weapon'} land?", pointing)
    square = fight.plan.find(at)
    bar = _bar_to_landing(fight.plan, actor, within_reach(fight.plan), square)
    table.require(not bar, bar)
    return cells.name(square)


def _bar_to_landing(plan: Plan, actor: MappedUnit, possible: int, square: int) -> str:
    if cells.holds(possible, square):
        return ""
    lacks = "cannot reach" if plan.sees(actor.square, square) else "has no line of fire to"
    return f"{actor.name} {lacks} {cells.name(square)}."


def _pointing(
    fight: AnyMapped, actor: MappedUnit, possible: int, area: Area, table: Table
) -> Pointing:
    plan = fight.plan

    def victims(place: Place) -> list[MappedUnit]:
        return caught(fight, cells.place_name(place), area, table)

    def preview(place: Place) -> str:
        bar = _bar_to_landing(plan, actor, possible, cells.number(place))
        return bar or f"It would catch {kit.caught_in_words(actor, victims(place))}."

    def friends(place: Place) -> list[str]:
        return [each.id for each in victims(place) if each.side == actor.side]

    def covered(place: Place) -> list[Place]:
        return list(map(cells.place, cells.members(area(plan, cells.number(place)))))

    return Pointing(
        cells.place(_likeliest_square(fight, actor, possible, area, table)),
        preview,
        covered,
        lambda at: cells.holds(possible, cells.number(at)),
        friends,
    )


def _likeliest_square(
    fight: AnyMapped, actor: MappedUnit, possible: int, area: Area, table: Table
) -> int:
    """Clear of friends, and then on the most foes or else close to them; with none, far off."""
    plan = fight.plan
    foes = [u for u in fight.enemies(actor) if u.conscious and cells.holds(possible, u.square)]
    foes = [each for each in foes if not each.hidden]
    near = sorted(foes, key=lambda u: steps(actor.at, u.at))[: limits.WEIGHED]
    beside = (e for foe in near for e in cells.members(plan.unshielded(foe.square, 1) & possible))
    ours = sorted([actor, *fight.allies(actor)], key=lambda u: steps(actor.at, u.at))
    risky = reduce(or_, (area(plan, each.square) for each in ours[: limits.WEIGHED]))
    clear = list(cells.members(possible & plan.floor & ~risky or possible & plan.floor))
    close = (nsmallest(_TRIED, clear, key=partial(distance, e.square)) for e in near[:_TRIED])
    far = nlargest(limits.WEIGHED, clear, key=partial(distance, actor.square))

    def demerit(square: int) -> tuple[int, int]:
        there = caught(fight, cells.name(square), area, table)
        enemies = [e for e in there if e.side != actor.side]
        return len(there) - len(enemies), -sum(e.conscious and not e.hidden for e in enemies)

    tried = [*(each.square for each in near), *beside, *chain(*close), *far, actor.square]
    return min(tried, key=demerit)


def in_line(fight: AnyMapped, unit: MappedUnit, others: Sequence[M]) -> list[M]:
    return [each for each in others if fight.in_line(unit, each)]
