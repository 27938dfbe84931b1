"""Moving: the cost of a distance, and sneaking and evading."""

import re
from fractions import Fraction
from typing import Annotated

from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed, quoted
from tracker.engine.questions import Ask, Choice
from tracker.engine.table import Table
from tracker.engine.text import match_word
from tracker.rules.shared.mapped.state import read_square, steps
from tracker.rules.shared.traveller.ranges import shift
from tracker.rules.snapshot import walking
from tracker.rules.snapshot.numbers import Move
from tracker.rules.snapshot.occupancy import claim_square
from tracker.rules.snapshot.points import report, spend
from tracker.rules.snapshot.state import SnapshotFight, Stealth, Trooper, book_at
from tracker.space import cells

_MODE = Ask("mode", "how it moves, such as forward or run", players=True)
_HOW_FAR = Ask("distance", "metres, or squares such as 4sq", players=True)
_DISTANCE = re.compile(r"([0-9]{1,6}(?:\.[0-9]{0,3})?|\.[0-9]{1,3})\s*(m|sq|squares?|met[re]+s?)?")
_MANNERS: dict[str, Stealth] = {
    "s": "sneaking",
    "sneak": "sneaking",
    "e": "evading",
    "evade": "evading",
}


def read_distance(text: str, scale: Fraction) -> Fraction:
    match = _DISTANCE.fullmatch(text.strip().lower())
    if not match or not Fraction(match[1]):
        raise Malformed(f"{quoted(text)} is not a distance. Give metres (6, 4.5) or squares (4sq).")
    return Fraction(match[1]) * (scale if "sq" in (match[2] or "") else 1)


def manner(sneak: bool, evade: bool) -> Stealth | None:
    return "evading" if evade else "sneaking" if sneak else None


def _modes(table: Table, actor: Trooper | None) -> list[Choice]:
    if actor is None:
        return [Choice(name) for name in book_at(table).move]
    return [
        Choice(name, detail=f"{mode.rate(actor)}, up to {reach} m", enabled=reach > 0)
        for name, mode in actor.book.move.items()
        for reach in [mode.reach(actor, actor.ap)]
    ]


@command("move", key="m", turn=True, players=Players("mode", "sneak", "evade"))
def move(
    fight: SnapshotFight,
    table: Table,
    actor: Trooper,
    mode: Annotated[str, Arg(choices=_modes, free=True)] = "",
    distance: Annotated[str, Arg(rest=True)] = "",
    *,
    to: Annotated[str, Arg(metavar="SQUARE")] = "",
    toward: Annotated[Trooper | None, Arg(metavar="UNIT")] = None,
    sneak: bool = False,
    evade: bool = False,
) -> None:
    """Move so many metres, or squares (`4sq`), or to a square. Sneaking or evading costs triple."""
    if mode[:1].isdigit() or cells.named(mode):  # `move 6` is forward
        mode, distance = "forward", f"{mode} {distance}".strip()
    if fight.map and not mode:
        mode = walking.WALK
    if not mode:
        prompt = f"{actor.name} has {actor.ap} AP. Move how?"
        table.must_ask(f"Give mode=, {_MODE.help}.")
        mode = table.choose(_MODE, prompt, _modes(table, actor), "forward")
    mode = match_word("mode", mode, fight.book.move, prefix=True)
    pace, stealth = fight.book.move[mode], manner(sneak, evade)
    if fight.map and (to or not distance or cells.named(distance)):
        walking.go(fight, actor, mode, stealth, to or distance, table)
    else:
        _by_distance(fight, actor, mode, distance, to, toward, stealth, table)
    if actor.posture == "prone" and not pace.prone:
        table.say(f"  {actor.name} is still prone, and has not paid to stand.", tone="warn")


def _by_distance(
    fight: SnapshotFight,
    actor: Trooper,
    mode: str,
    distance: str,
    to: str,
    toward: Trooper | None,
    stealth: Stealth | None,
    table: Table,
) -> None:
    pace = fight.book.move[mode]
    if not (distance or to):
        distance, stealth = _ask_distance(actor, pace, stealth, table)
    if actor.at and not to and cells.named(distance):
        distance, to = "", distance
    metres = _route(actor, distance, read_square(to), Fraction(str(fight.scale)), table)

    times = fight.book.stealth if stealth else 1
    cost = pace.cost(actor, metres) * times
    how = f"{float(metres):g} m ({', '.join(filter(None, [mode, stealth]))})"
    spend(actor, cost, f"Moving {how}", table)
    actor.stealth = stealth
    if to:
        actor.at = read_square(to)
        claim_square(fight, actor, table)
    working = f"at {pace.rate(actor)}{f', ×{times}' if stealth else ''}, {cost}"
    report(actor, f"moves {how}" + (f" to {actor.at}" if to else ""), working, table)
    if toward:
        band = shift(fight, actor, toward, -1)
        table.announce(f"  The range to {toward.name} is now {band}.", actor, toward)
    if actor.at and not to:
        table.say(f"  {actor.name} is still marked at {actor.at}.", tone="quiet")


def _ask_distance(
    actor: Trooper, pace: Move, stealth: Stealth | None, table: Table
) -> tuple[str, Stealth | None]:
    """A last word of the answer may choose the manner, which no key could otherwise give."""
    reach = pace.reach(actor, actor.ap)
    ask, like = (f"From {actor.at} to where", "C4") if actor.at else ("How far", "6, 4sq")
    prompt = f"{ask}? Up to {reach} m. ({like}; add s to sneak or e to evade)"
    answer = table.text(_HOW_FAR, prompt)
    distance, _, last = answer.strip().rpartition(" ")
    return (distance, _MANNERS[last.lower()]) if last.lower() in _MANNERS else (answer, stealth)


def _route(actor: Trooper, distance: str, to: str, scale: Fraction, table: Table) -> Fraction:
    """The metres moved: as given, or else straight to the square."""
    if not (to and actor.at):
        return read_distance(distance or table.text(_HOW_FAR, "How far? (6, 4sq)"), scale)
    straight = steps(actor.at, to) * scale
    if not distance and not straight:
        raise Malformed(f"{actor.name} is already at {to}.")
    metres = read_distance(distance, scale) if distance else straight
    table.require(metres >= straight, f"{to} is {float(straight):g} m from {actor.at}.")
    return metres
