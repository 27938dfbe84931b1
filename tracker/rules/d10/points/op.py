"""OP: what a unit's pools can be spent on, and in which order they go."""

from typing import Annotated

from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask, keyed
from tracker.engine.state import AnyFight
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word, read_bool, read_int
from tracker.rules.d10.gear import OpPool
from tracker.rules.d10.rolls import report
from tracker.rules.d10.state import Fighter, Skirmish

_POOL = Ask("pool", "which pool")


def total(unit: Fighter) -> int:
    return sum(pool.points for pool in unit.op if pool.counts)


def size(unit: Fighter) -> int:
    return sum(max(pool.full, pool.points) for pool in unit.op if pool.counts)


def of_crew(fight: Skirmish, unit: Fighter) -> list[OpPool]:
    """A vessel may spend the OP of those aboard it."""
    crew = fight.crew(unit) if fight.away else ()
    return [pool for each in crew if each.hp and each.away == "aboard" for pool in each.op]


def usable(fight: Skirmish, unit: Fighter, purpose: str) -> int:
    pools = unit.op + of_crew(fight, unit) if fight.away else unit.op
    points = 0
    for pool in pools:
        if pool.points and _serves(pool, purpose):
            points += pool.points
    return points


def _serves(pool: OpPool, purpose: str) -> bool:
    return (pool.on or not pool.when) and pool.use in ("any", purpose)


def spend(fight: Skirmish, unit: Fighter, purpose: str, points: int) -> list[OpPool]:
    """Bound points go before free ones, and those that may not last before those that will.

    Gives the pools that it drew on.
    """
    if not points:
        return []
    pools = [pool for pool in unit.op + of_crew(fight, unit) if _serves(pool, purpose)]
    if len(pools) > 1:
        pools.sort(key=lambda pool: (pool.use == "any", not pool.when, not pool.regain))
    drawn = []
    for pool in pools:
        if taken := min(points, pool.points):
            pool.points, points = pool.points - taken, points - taken
            drawn.append(pool)
    return drawn


def spend_freely(fight: Skirmish, unit: Fighter, points: int, table: Table) -> None:
    """On something that no rule lists, for which bound points are no use."""
    has = usable(fight, unit, "any")
    table.require(points <= has, f"{unit.name} can spend {has} OP on that, not {points}.")
    table.count(unit, "OP", min(points, has))
    drawn = named(spend(fight, unit, "any", points))
    report(table, unit, f"{unit.name} spends {points} OP{drawn}, and has {total(unit)} left.")


def gauge(pool: OpPool) -> str:
    return f"{label(pool)} {pool.points}/{max(pool.full, pool.points)}"


def named(pools: list[OpPool]) -> str:
    """For the log: ` (Vest 0/2)`, unless they are all plain OP."""
    return "" if all(each.plain for each in pools) else f" ({', '.join(map(gauge, pools))})"


def lose(unit: Fighter, points: int) -> int:
    """Take points of any kind, free ones first. Gives the true loss."""
    pools = [pool for pool in unit.op if pool.counts]
    left = points
    for pool in sorted(pools, key=lambda pool: not pool.plain):
        taken = min(left, pool.points)
        pool.points -= taken
        left -= taken
    return points - left


def gain(unit: Fighter, points: int) -> None:
    if pool := next((each for each in unit.op if each.plain), None):
        pool.points += points
    elif points:
        unit.op.append(OpPool(points=points))


def regain(unit: Fighter) -> None:
    for pool in unit.op:
        if pool.regain and pool.points < pool.full:
            pool.points = min(pool.full, pool.points + pool.regain)


def label(pool: OpPool) -> str:
    return pool.name or pool.when or ("OP" if pool.use == "any" else pool.use)


def _switchable(fight: AnyFight, unit: Fighter) -> bool:
    return any(pool.when for pool in unit.op)


def _owners(table: Table, actor: None) -> list[Fighter]:
    return [unit for unit in table.fight.units.values() if _switchable(table.fight, unit)]


@command("pool", key="ko", label="switch OP", asks=(_POOL,), available=_switchable, away=True)
def pool_(
    fight: Skirmish,
    table: Table,
    unit: Annotated[Fighter, Arg("Switch whose conditional OP on or off?", choices=_owners)],
    words: Annotated[str, Arg(rest=True, metavar="NAME on|off|N")] = "",
) -> None:
    """Switch a pool that has a `when` on or off, or set a pool's points."""
    name, _, value = words.rpartition(" ")
    if fold(value) not in ("on", "off") and not value.isdigit():
        name, value = words, ""
    pools = _find(table, unit, name)
    on = read_bool(value, "pool") if value and not value.isdigit() else not pools[0].on
    for pool in pools:
        if value.isdigit():
            pool.points = read_int(value, "points", 0)
        elif pool.when:
            pool.on = on
        else:
            raise Malformed(f"{label(pool)} has no `when`, so it always counts. Give it a number.")
        state = f", {'on' if pool.on else 'off'} ({pool.when})" if pool.when else ""
        report(table, unit, f"{unit.name}'s {label(pool)}: {pool.points} OP{state}.")


def _find(table: Table, unit: Fighter, name: str) -> list[OpPool]:
    """The pool of that name, or all that have that `when`."""
    found: dict[str, list[OpPool]] = {}
    for pool in unit.op:
        for word in dict.fromkeys([label(pool), pool.when] if name else [pool.when]):
            if word:
                found.setdefault(word, []).append(pool)
    if not found:
        raise Malformed(f"{unit.name} has no such pool. Its sheet lists those that it has.")
    if not name and len(found) > 1:
        name = table.choose(_POOL, f"What has changed for {unit.name}?", keyed(found))
    return found[match_word("pool", name or next(iter(found)), found, prefix=True)]
