"""A move to a square: choosing it, finding the way, and going there."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

from tracker.engine.commands import Arg
from tracker.engine.errors import Malformed
from tracker.engine.meanings import Place
from tracker.engine.questions import Ask, Dial, Pointing
from tracker.engine.table import Table
from tracker.rules.shared.mapped.looking import looking, pass_through
from tracker.rules.shared.mapped.placing import THROUGH_DOORS, bar_to_standing, taken
from tracker.rules.shared.mapped.state import AnyMapped, MappedUnit
from tracker.rules.shared.mapped.view import as_known
from tracker.space import cells
from tracker.space.drawing import SQUARES, Sketch
from tracker.space.squares.geometry import COMPASS, Facing
from tracker.space.squares.plan import plan_of
from tracker.space.squares.routes import Gait, Route, Routes

SQUARE = Ask("square", "the square, such as C4", players=True)
To = Annotated[str, Arg(metavar="SQUARE")]


def on_a_map(table: Table, actor: object = None) -> bool:
    return bool(getattr(table.fight, "map", ""))


@dataclass
class Walk:
    """The moves that a unit could make now. With the plain gait, a square costs 1."""

    fight: AnyMapped
    unit: MappedUnit
    budget: int
    quote: Callable[[Route], str]
    gait: Gait = field(default_factory=Gait)
    facing: Facing = "n"
    danger: int = 0  # the squares that it knows a blast will catch

    @cached_property
    def _routes(self) -> Routes:
        fight, unit = self.fight, self.unit
        return Routes(fight.plan, unit.square, self.gait, self.facing, taken(fight.enemies(unit)))

    @cached_property
    def _past_doors(self) -> Routes:
        fight, unit = self.fight, self.unit
        return Routes(fight.plan, unit.square, THROUGH_DOORS, blocked=taken(fight.enemies(unit)))

    def affords(self, square: int) -> bool:
        return self._routes.nearest(1 << square, self.budget) is not None

    def refuge(self) -> int | None:
        """The nearest free square that is out of danger, if it can get there."""
        free = self.fight.plan.everywhere & ~self.danger & ~taken(self.fight.units.values())
        return self._routes.nearest(free, self.budget)

    def choose(self, to: str, prompt: str, table: Table, dials: Sequence[Dial] = ()) -> Route:
        """The game is left to refuse one that costs too much."""
        fight, unit = self.fight, self.unit
        if not fight.map:
            raise Malformed("This fight has no map, so there is no square to move to.")
        if not to:
            table.must_ask("On a map, name the square to move to, as in 'move C4'.")
            pointing = replace(self, fight=as_known(fight, table))._pointing()
            to = table.point(SQUARE, prompt, pointing, dials)
        if (square := fight.plan.find(to)) == unit.square:
            raise Malformed(f"{unit.name} is already at {unit.at}.")
        square = self._as_far_as_it_gets(square, table) if table.author else square
        table.require(not (bar := self._bar(square)), bar)
        return self._routes.to(square) or self._regardless(square)

    def _as_far_as_it_gets(self, square: int, table: Table) -> int:
        """A player goes the way that they were shown, until they run into somebody unseen."""
        fight, unit = self.fight, self.unit
        planned = replace(self, fight=as_known(fight, table))._routes.to(square)
        way = list(planned.squares) if planned else []
        foes = {each.square: each for each in fight.enemies(unit) if each.conscious}
        if (met := next((each for each in way if each in foes), None)) is None:
            return square
        free = [each for each in way[: way.index(met)] if not bar_to_standing(fight, unit, each)]
        if not free:
            return met  # which is refused
        fight.reminding.append(f"{unit.name} has run into {foes[met].name}, at {foes[met].at}.")
        text = f"Something stops {unit.name} short of {cells.name(square)}."
        table.say(text, tone="warn", own=text, about=[unit])
        return free[-1]

    def _bar(self, square: int) -> str:
        if bar := bar_to_standing(self.fight, self.unit, square):
            return bar
        if self._routes.nearest(1 << square) is not None:
            return ""
        if self._past_doors.nearest(1 << square) is not None:
            return f"There is no way to {cells.name(square)} but by a shut door, which O opens."
        return f"There is no way to {cells.name(square)}, past walls and enemies."

    def _regardless(self, square: int) -> Route:
        """By the GM's ruling, at the price of open ground. Nothing is seen on the way."""
        plan = self.fight.plan
        bare = plan_of(Sketch(SQUARES, plan.columns, plan.rows).text)
        route = Routes(bare, self.unit.square, self.gait, self.facing).to(square)
        assert route
        return route._replace(squares=[square])

    def _pointing(self) -> Pointing:
        start = self.unit.square

        def preview(at: Place) -> str:
            if (square := cells.number(at)) == start:
                return "Point at a square to see the way and its cost."
            route = self._routes.to(square)
            warning = "In the blast! " * cells.holds(self.danger, square)
            facing = (
                f". It ends facing {COMPASS[route.facing]}." if route and self.gait.turn else ""
            )
            return self._bar(square) or (warning + self.quote(route) + facing if route else "")

        def way(at: Place) -> list[Place]:
            route = self._routes.to(cells.number(at))
            return list(map(cells.place, route.squares)) if route else []

        def in_reach(at: Place) -> bool:
            return cells.holds(self._routes.reach(self.budget), cells.number(at))

        return Pointing(cells.place(start), preview, way, in_reach)


def length(fight: AnyMapped, route: Route) -> float:
    return round(route.steps.total() * fight.scale, 2)


def plain_walk(fight: AnyMapped, unit: MappedUnit, metres: float) -> Walk:
    """For a game in which a move is so many metres."""

    def quote(route: Route) -> str:
        return f"{length(fight, route):g} m of {metres:g}"

    return Walk(fight, unit, fight.squares_in(metres) if metres > 0 else 0, quote)


def move_within(fight: AnyMapped, unit: MappedUnit, to: str, metres: float, table: Table) -> float:
    """Make a plain move, and say how far it was."""
    walk = plain_walk(fight, unit, metres)
    route = walk.choose(to, f"{unit.name} moves up to {metres:g} m. Where to?", table)
    far, name = length(fight, route), cells.name(route.squares[-1])
    table.require(
        route.cost <= walk.budget, f"{name} is {far:g} m away, and {metres:g} is the most."
    )
    with going(fight, unit, route.squares, table):
        text = f"{unit.name} moves {far:g} m, to {unit.at}."
        table.say(text, own=text, public=f"{unit.name} moves to {unit.at}.", about=[unit])
    return far


@contextmanager
def going(
    fight: AnyMapped, unit: MappedUnit, squares: Sequence[int], table: Table
) -> Iterator[None]:
    """What is logged inside goes to those who see it arrive, so it must not say where from."""
    pass_through(fight, unit, squares[:-1], table)
    unit.at = cells.name(squares[-1])
    with looking(fight, table):
        yield
