"""A move on a map, by the cheapest route at the chart's prices."""

from collections import Counter
from fractions import Fraction

from tracker.engine.questions import Dial
from tracker.engine.table import Table
from tracker.engine.text import plural
from tracker.rules.shared.mapped.moving import Walk, going, length
from tracker.rules.snapshot.facing import facing_of, turn_price
from tracker.rules.snapshot.grenades import threatened
from tracker.rules.snapshot.points import spend
from tracker.rules.snapshot.state import SnapshotFight, Stealth, Trooper
from tracker.space import cells
from tracker.space.drawing import DOORS
from tracker.space.squares.routes import ANY_WAY, Gait, Pace, Route

WALK = "forward"  # the mode that also steps sideways and backward where that is cheaper
_BEARINGS = {"forward": (0, 7, 1), "run": (0, 7, 1), "sideways": (2, 6), "backward": (4, 3, 5)}
_PASSING = {"door": "through-portal", "iris": "through-iris", "hatch": "through-hatch"}


def walk_for(
    fight: SnapshotFight, unit: Trooper, ap: int, mode: str = WALK, stealth: Stealth | None = None
) -> Walk:
    times, moves = fight.book.stealth if stealth else 1, fight.book.move
    paces = [
        Pace(
            name,
            _BEARINGS.get(name, ANY_WAY),
            moves[name].ap * times,
            moves[name].stride(unit) / Fraction(str(fight.scale)),
        )
        for name in ((WALK, "sideways", "backward") if mode == WALK else (mode,))
    ]
    tolls = {
        mark.lower(): sum(fight.book.actions[_PASSING[kind]].parts(unit)) * times
        for mark, kind in DOORS.items()
    }
    gait, start = (
        Gait(paces, tolls, turn_price(fight) * (mode in _BEARINGS)),
        moves[mode].start * times,
    )

    def quote(route: Route) -> str:
        return f"{route.cost + start} AP: {_working(fight, gait, route, start)}"

    danger = threatened(fight, unit.side) if fight.grenades else 0
    return Walk(fight, unit, ap - start, quote, gait, facing_of(fight, unit), danger)


def _working(fight: SnapshotFight, gait: Gait, route: Route, start: int) -> str:
    terms = [f"{start} to start"] * bool(start)
    for pace in (each for each in gait.paces if route.steps[each.name]):
        squares = route.steps[pace.name]
        terms.append(f"{pace.cost(squares)} for {squares * fight.scale:g} m {pace.name}")
    if route.turns:
        terms.append(f"{route.turns * gait.turn} for {plural(route.turns, 'turn')}")
    for mark, count in Counter(route.doors).items():
        terms.append(
            f"{count * gait.tolls[mark]} for the {DOORS[mark.upper()]}" + f" ×{count}" * (count > 1)
        )
    return ", ".join(terms)


def go(
    fight: SnapshotFight, actor: Trooper, mode: str, stealth: Stealth | None, to: str, table: Table
) -> None:
    walk = walk_for(fight, actor, actor.ap, mode, stealth)
    how = ", ".join(filter(None, [mode * (mode != WALK), stealth]))
    how = f" ({how})" if how else ""
    prompt = f"{actor.name} has {actor.ap} AP. Move{how} to where?"
    route = walk.choose(to, prompt, table, _dials(mode, stealth))
    name = cells.name(route.squares[-1])
    spend(actor, route.cost + actor.ap - walk.budget, f"The way to {name}", table)
    actor.stealth, actor.facing = stealth, route.facing
    with going(fight, actor, route.squares, table):
        text = (
            f"{actor.name} moves {length(fight, route):g} m{how} to {name}, for {walk.quote(route)}"
        )
        text += f". {actor.ap} left."
        table.say(text, own=text, public=f"{actor.name} moves{how} to {name}.", about=[actor])


def _dials(mode: str, stealth: Stealth | None) -> list[Dial]:
    sneaks, evades = stealth == "sneaking", stealth == "evading"
    return [
        Dial("r", "walk" if mode == "run" else "run", {"mode": WALK if mode == "run" else "run"}),
        Dial("s", "openly" if sneaks else "sneak", {"sneak": not sneaks, "evade": False}),
        Dial("e", "openly" if evades else "evade", {"evade": not evades, "sneak": False}),
        Dial("m", "mode", asks="mode"),
    ]
