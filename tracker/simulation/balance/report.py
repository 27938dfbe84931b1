"""What a search has found, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from tracker.engine.errors import listed
from tracker.simulation.balance.search import NEAR, Lineup, Search
from tracker.simulation.findings import CAVEAT
from tracker.simulation.report import WIDTH, fit, wrapped

_COLUMN = 17  # fits `100% (99–100)`, and a space to spare


def to_json(search: Search) -> dict[str, Any]:
    pick, opposition = search.pick, search.opposition
    unknown = {"counts": _named(search, opposition.present), "rate": None}
    return {
        "name": opposition.fight.name,
        "rules": opposition.origin.rules.id,
        "seed": search.plan.seed,
        "side": opposition.side,
        "wanted": search.wanted,
        "present": _named(search, opposition.present),
        **(_lineup_json(search, pick) if pick else unknown),
        "near": bool(pick and _is_near(search, pick)),
        "complete": search.complete,
        "neighbours": [_lineup_json(search, each) for each in _shown(search) if each is not pick],
        "played": played(search),
        "faulty": sum(each.tally.ends["fault"] for each in search.lineups),
        "caveat": CAVEAT,
    }


def _lineup_json(search: Search, lineup: Lineup) -> dict[str, Any]:
    low, high = lineup.interval
    return {
        "counts": _named(search, lineup.counts),
        "rate": round(lineup.rate, 4),
        "low": round(low, 4),
        "high": round(high, 4),
        "fights": lineup.tally.sound,
        "stalemates": lineup.tally.ends["stalemate"],
        "down": {name: round(share, 4) for name, share in _down(lineup)},
    }


def played(search: Search) -> int:
    return sum(each.tally.fights for each in search.lineups)


def _named(search: Search, counts: tuple[int, ...]) -> dict[str, int]:
    return {kind.name: n for kind, n in zip(search.opposition.kinds, counts, strict=True)}


def _down(lineup: Lineup) -> Iterator[tuple[str, float]]:
    """A scenario's ids depend on its numbers, so each line-up is asked for its own."""
    for unit in lineup.plan.origin.open(0, {}).units.values():
        if unit.side == lineup.side:
            yield unit.name, lineup.tally.share(lineup.tally.down[unit.id])


def _is_near(search: Search, pick: Lineup) -> bool:
    return round(abs(pick.rate - search.wanted), 4) <= NEAR


def _shown(search: Search) -> list[Lineup]:
    if not (pick := search.pick):
        return []
    known = search.tried | {pick.counts: pick}
    near = (known.get(counts) for counts in search.ladder.around(pick.counts))
    return [each for each in near if each and each.tally.sound]


def progress(search: Search) -> str:
    if not (now := search.playing):
        return ""
    doing = "Confirming" if any(now is each for each in search.confirmations) else "Trying"
    so_far = f": {now.rate:.0%}" if now.tally.sound else ""
    return f"{played(search):,} fights. {doing} {search.opposition.in_words(now.counts)}{so_far}"


def lines(search: Search, *, running: bool = False) -> Iterator[str]:
    opposition, pick = search.opposition, search.pick
    title = [opposition.fight.name, opposition.origin.rules.title]
    title += [f"{opposition.side} to win {search.wanted:.0%}", f"seed {search.plan.seed}"]
    yield from wrapped(" · ".join(filter(None, title)))
    yield ""
    if pick is None:
        yield from () if running else ["No fight was played to its end."]
        return
    yield from wrapped(_verdict(search, pick, running))
    yield ""
    yield from (line.rstrip() for line in _table(search, pick))
    if (sides := [*dict.fromkeys(each.units[0].side for each in opposition.kinds)])[1:]:
        yield ""
        yield from wrapped(
            f"{listed(sides, most=4)} are different sides, and fight each other too."
        )
    if not running:
        yield ""
        yield from wrapped(CAVEAT)


def _verdict(search: Search, pick: Lineup, running: bool) -> str:
    opposition = search.opposition
    numbers = opposition.in_words(pick.counts)
    chance = f"{opposition.side} wins {pick.rate:.0%}"
    if not search.complete:
        return f"{'' if running else 'Stopped early. '}Nearest so far: {numbers}, where {chance}."
    if _is_near(search, pick):
        same = ", as it stands" * (pick.counts == opposition.present)
        return f"Best: {numbers}{same}. In {pick.tally.sound} fresh fights, {chance}."
    too_easy, sizes = pick.rate > search.wanted, [sum(each) for each in search.tried]
    if sum(pick.counts) == (max(sizes) if too_easy else min(sizes)):
        remedy = "stronger" if too_easy else "weaker"
        advice = f"Even against {numbers}, {chance}. Make the opposition {remedy}."
    else:
        advice = f"The nearest is {numbers}, where {chance}. A weaker kind gives finer steps."
    return f"No number gets near {search.wanted:.0%}. {advice}"


def _table(search: Search, pick: Lineup) -> Iterator[str]:
    shown = _shown(search)

    def line(label: str, cells: list[str]) -> str:
        return fit(label, WIDTH - 3 * _COLUMN) + "".join(fit(each, _COLUMN) for each in cells)

    size = sum(pick.counts)
    words = ("fewer", "best" if search.complete else "so far", "more")
    yield line("", [words[sum(each.counts) - size + 1] for each in shown])
    for n, kind in enumerate(search.opposition.kinds):
        label = f"  {fit(kind.name, 14).rstrip()} (now {len(kind.units)})"
        yield line(label, [f"{each.counts[n]:3}" for each in shown])
    yield line(f"{pick.side} wins", list(map(_chance, shown)))
    if any(stalemates := [each.tally.share(each.tally.ends["stalemate"]) for each in shown]):
        yield line("stalemate", [f"{each:4.0%}" for each in stalemates])
    yield "Chance of going down"
    for row in zip(*map(_down, shown), strict=True):
        yield line(f"  {row[0][0]}", [f"{share:4.0%}" for _, share in row])


def _chance(lineup: Lineup) -> str:
    low, high = lineup.interval
    return f"{lineup.rate:4.0%} ({100 * low:.0f}–{100 * high:.0f})"
