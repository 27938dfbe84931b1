"""How far apart two units are: on a map, or by a game's bands, or else not known."""

from functools import lru_cache

from tracker.rules.written.outline.game import Game
from tracker.rules.written.outline.state import Combat, Fighter
from tracker.space import cells
from tracker.space.squares.geometry import within


def bands(game: Game, fight: Combat) -> dict[str, float]:
    """With their outer limits, as the world rules have them now."""
    return _bands(game, fight.amendments) if game.outline.bands else {}


@lru_cache(maxsize=32)
def _bands(game: Game, amendments: str) -> dict[str, float]:
    now = game.outline.book.amended(amendments).bands_
    return {str(name): now[name] for name in game.outline.bands}


def distance(game: Game, fight: Combat, one: Fighter, other: Fighter) -> float | None:
    """In the game's measure."""
    if fight.map and one.at and other.at:
        return round(fight.metres(one.at, other.at) * game.outline.in_a_metre, 2)
    if one is other:
        return 0
    if other.id in one.apart or not game.outline.bands:
        return one.apart.get(other.id)
    if one.side == other.side:
        return game.outline.in_a_metre * fight.scale
    return bands(game, fight)[fight.options.range_]  # type: ignore[attr-defined]


def sift(
    game: Game, fight: Combat, unit: Fighter, most: float, others: list[Fighter]
) -> list[Fighter]:
    """On a map, those on the squares round it, where that is quicker than measuring to each."""
    radius = int(most / game.outline.in_a_metre / fight.scale) + 1
    if not (fight.map and unit.at) or (2 * radius + 1) ** 2 > len(others):
        return others
    near = set(map(cells.name, cells.members(within(unit.square, radius))))
    return [each for each in others if each.at in near]


def band(game: Game, fight: Combat, one: Fighter, other: Fighter) -> str:
    limits, apart = bands(game, fight), distance(game, fight, one, other) or 0
    for name, most in limits.items():
        if apart <= most:
            return name
    return next(reversed(limits), "")


def in_words(game: Game, fight: Combat, one: Fighter, other: Fighter) -> str:
    apart = distance(game, fight, one, other)
    return band(game, fight, one, other) or (f"{apart:g} {game.outline.measure}" if apart else "")


def put_apart(one: Fighter, other: Fighter, apart: float) -> None:
    if one is not other:
        one.apart[other.id] = other.apart[one.id] = apart
