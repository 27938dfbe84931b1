"""How far apart two units are: on a map, or by a game's bands, or else not known."""

from functools import lru_cache

from tracker.rules.written.outline.game import Game
from tracker.rules.written.outline.state import Combat, Fighter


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
