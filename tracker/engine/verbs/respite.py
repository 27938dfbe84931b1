"""Leaving the fight, sitting one out, and resting."""

from typing import Annotated, Literal

from tracker.engine.bookkeeping import conditions, kit
from tracker.engine.bookkeeping.absence import put_in_place
from tracker.engine.bookkeeping.clock import read_span, span_in_words
from tracker.engine.bookkeeping.turns import refill_counters
from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed, listed
from tracker.engine.moments import happens
from tracker.engine.questions import Ask, Choice, reference
from tracker.engine.ruleset import rules_of
from tracker.engine.state import AnyFight, Unit, clone
from tracker.engine.table import Table

_LENGTH = Ask("length", "how long the rest is")
_SPAN = Ask("span", "its hours or days")
_NIGHT = 8 * 60  # minutes
RESTS = [
    Choice("breather", "breather", "b", "refills, and heals no wound"),
    Choice("1h", "hour", "h"),
    Choice("8h", "night", "n", "8h"),
    Choice("24h", "day", "d", "24h"),
    Choice("span", "other", "o"),
    Choice("full", "full", "f", "restores everything"),
]


def _able_to_flee(table: Table, actor: None) -> list[Unit]:
    return [u for u in table.fight.units.values() if rules_of(table).standing(table.fight, u)]


def _active(table: Table, actor: None) -> Unit | None:
    return table.fight.units.get(table.fight.active or "")


def _party(table: Table, actor: None) -> str | None:
    side = table.fight.players
    units = table.fight.everyone.values()
    return ",".join(reference(unit) for unit in units if unit.side == side) or None


@command("flee", key="F", players=Players(itself="units", turn=True))
def flee(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("Who flees?", choices=_able_to_flee, default=_active)],
) -> None:
    """Leave the field and the order, and stay in the roster. `set UNIT fled=no` comes back."""
    rules = rules_of(table)
    able = [unit for unit in units if rules.standing(fight, unit)]
    table.require(able, f"{listed(unit.name for unit in units)} cannot get away.")
    for unit in units:
        if table.forced or unit.id in {each.id for each in able}:
            table.announce(f"{unit.name} flees.", unit, tone="warn")
            unit.fled = True
            put_in_place(fight, unit, table)


@command("bench", key="B", away=True)
def bench(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("Who sits out, or comes back?", whole=True)],
    sitting: Literal["yes", "no"] | None = None,
) -> None:
    """Let characters sit fights out without being lost. `bench UNITS no` brings them back."""
    out = sitting == "yes" if sitting else not (table.guided and all(u.benched for u in units))
    if all(unit.benched == out for unit in units):
        raise Malformed(
            f"{listed(unit.name for unit in units)}: {'already' if out else 'not'} benched."
        )
    for unit in (each for each in units if each.benched != out):
        if out:
            table.announce(f"{unit.name} sits out.", unit, tone="info")
        unit.benched = out
        put_in_place(fight, unit, table)
        if not out:
            table.announce(f"{unit.name} is back.", unit, tone="info")


@command("rest", key="Z", away=True)
def rest(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("Who rests?", default=_party, whole=True)],
    *,
    for_: Annotated[str, Arg(metavar="8h|3d")] = "",
    full: bool = False,
) -> None:
    """Reload and refill. `for=8h` also moves the clock and mends a little. `full` restores all."""
    if table.guided and not (for_ or full):
        length = table.choose(_LENGTH, "What kind of rest?", RESTS, "breather")
        for_ = table.text(_SPAN, "For how long? (30m, 8h, 3d)") if length == "span" else length
        for_, full = "" if length in ("breather", "full") else for_, length == "full"
    minutes = read_span(for_) if for_ else 0
    if minutes and _is_the_partys(fight, units):
        fight.clock += minutes
        text = f"After {span_in_words(minutes)}, the clock stands at {span_in_words(fight.clock)}."
        table.say(text, tone="info", public=text)
    for unit in units:
        if rules_of(table).fate(fight, unit) == "dead" and not table.forced:
            table.say(f"{unit.name} is dead, and past resting.", tone="quiet")
        else:
            rest_one(fight, unit, minutes, full, table)


def _is_the_partys(fight: AnyFight, units: list[Unit]) -> bool:
    """The clock is theirs. Their enemies rest offstage, in time that has passed already."""
    return fight.players not in fight.listed_sides or any(e.side == fight.players for e in units)


def rest_one(fight: AnyFight, unit: Unit, minutes: int, full: bool, table: Table) -> None:
    rules, before = rules_of(table), clone(unit)
    was, at = _figures(fight, unit, table), len(table.events)
    found = [f"picks up the {each.name}" for each in unit.carried if each.dropped]
    for weapon in unit.carried:
        weapon.dropped = False
        if not kit.bar_to_reloading(unit, weapon):
            kit.top_up(weapon)
    refill_counters(unit, "turn", "round", "rest")
    if minutes >= _NIGHT:
        refill_counters(unit, "night")
    for each in [c for c in unit.conditions if full or (minutes and c.last_round is not None)]:
        conditions.lift(unit, each, table)
    if full:
        kit.renew(unit)
        rules.restore(unit)
    else:
        rules.recuperate(fight, unit, minutes, table)
    rules.corrected(fight, unit, before, table)
    now = _figures(fight, unit, table)
    changes = [
        f"{name} {old} → {now[name]}" for name, old in was.items() if now.get(name, old) != old
    ]
    changes += found + [
        f"no spare for the {each.name}" for each in unit.carried if each.rounds != each.magazine
    ]
    text = f"{unit.name} rests{' fully' * full}{': ' * bool(changes)}{', '.join(changes)}."
    effects, table.events[at:] = table.events[at:], []  # what follows from it comes after it
    table.say(text, tone="good", own=text, about=[unit])
    table.events += effects
    happens(table, "rests", unit)


def _figures(fight: AnyFight, unit: Unit, table: Table) -> dict[str, int | None]:
    """All that a rest might change, by its label."""
    row = rules_of(table).row(fight, unit, unit.side)
    found: dict[str, int | None] = {
        pool.label: pool.value for pool in (*row.health, *row.pools) if pool.label
    }
    for weapon in unit.carried:
        found |= {weapon.name or "ammo": weapon.rounds, f"{weapon.name} spares": weapon.spares_left}
    return found | {each.name: each.left for each in unit.counters}
