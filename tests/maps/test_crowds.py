"""`auto` on a map with more units than a tactic can weigh."""

import random
from functools import partial

import pytest

from benchmarks.crowds import CROWDS
from tests.support import Game
from tracker.engine import limits
from tracker.rules.shared.mapped.lookout import Lookout
from tracker.space import cells
from tracker.space.crowds import outward
from tracker.space.hexes import geometry as hexes
from tracker.space.squares import geometry as squares

ON_SQUARES = [each for each in CROWDS if each != "d10"]


def units(rules, side, **fields):
    setting = CROWDS[rules]
    return {"name": side, "side": side} | setting["both"] | setting.get(side, {}) | fields


@pytest.mark.parametrize(
    ("disc", "distance"), [(hexes.disc, hexes.distance), (squares.within, squares.distance)]
)
def test_the_nearest_come_first_and_then_as_listed(disc, distance):
    chance = random.Random(1)
    for size in (3, 20, cells.LARGEST):
        spots = [(chance.randrange(size), chance.randrange(size)) for _ in range(60)]
        centre, *places = map(cells.number, spots)
        among = cells.gather(places[::2])
        wanted = [n for n, each in enumerate(places) if cells.holds(among, each)]
        wanted.sort(key=lambda n: distance(centre, places[n]))
        assert list(outward(range(59), tuple(places), partial(disc, centre), among)) == wanted


@pytest.mark.parametrize("tactic", ["aggressive", "veteran"])
@pytest.mark.parametrize("rules", CROWDS)
def test_one_attacks_the_foe_beside_it_though_that_is_listed_last(rules, tactic):
    crowd = units(rules, "blue", count=limits.CROWD + 6, at="AD5")
    near = units(rules, "blue", name="Near", at="B1")
    field = "\n".join(" " * (y % 2 * (rules == "d10")) + " ".join("." * 30) for y in range(9))
    game = Game(
        {"rules": rules, "map": field, "units": [units(rules, "red", at="A1"), crowd, near]}
    )
    red, *_, near = game.fight.units.values()
    assert game.rules.tactics[tactic](game.fight, red).arguments["target"] == f"#{near.id}"


@pytest.mark.parametrize("rules", ON_SQUARES)
def test_the_sides_see_what_they_would_if_all_were_looked_at_after_each_step(rules, monkeypatch):
    def played():
        chance = random.Random(2)
        rows = [chance.choices(".#", (5, 1), k=14) for _ in range(8)]
        rows[0][0] = rows[-1][-1] = "."
        sides = [units(rules, "red", count=7, at="A1"), units(rules, "blue", count=7, at="N8")]
        game, seen = (
            Game({"rules": rules, "map": "\n".join(map(" ".join, rows)), "units": sides}),
            [],
        )
        while game.rules.victor(game.fight) is None and game.fight.round < 7:
            due = game.rules.due(game.fight, game.fight.sides)
            seen.append(game.do(f"auto {due.side}" if due else "next").fight)
        return seen, game.log("red"), game.log("blue")

    kept_up = played()
    monkeypatch.setattr(Lookout, "serves", lambda self, fight: False)
    assert played() == kept_up
    assert "Lost from view" in str(kept_up[1:])
