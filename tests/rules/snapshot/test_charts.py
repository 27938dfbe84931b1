"""Every row of the three charts, with figures copied from the rules and not from our data."""

import pytest

from tests.rules.snapshot.deck import KNIFE, SWORD, ap, cost, fight
from tracker.rules.snapshot.numbers import BOOK

ATTACKS = {"hand": 8, "aimed": 8, "snap": 4, "aimed-burst": 12, "snap-burst": 6}
BLADES = {"lunge": (2, 3), "swing": (4, 6), "hurl": (3, 6)}  # small, large
# AP for each so many metres
MOVES = {
    "crawl": (1, 1),
    "roll": (1, 1),
    "forward": (1, 3),
    "sideways": (2, 3),
    "backward": (1, 1),
    "run": (2, 8),
    "stairs-up": (2, 3),
    "stairs-up-run": (3, 6),
    "stairs-down": (1, 3),
    "stairs-down-run": (2, 8),
    "zero-g-crawl": (4, 2),
    "zero-g-walk": (6, 3),
    "ladder-up": (8, 2),
    "ladder-down": (6, 2),
    "ladder-slide": (1, 1),
}
ACTIONS = {
    "draw-knife": 1,
    "draw-gun": 1,
    "draw-missile": 1,
    "draw-sword": 2,
    "draw-rifle": 2,
    "holster": 2,
    "sheathe-sword": 6,
    "sheathe-blade": 3,
    "throw-grenade": 2 + 4 + 1,
    "toss-grenade": 2 + 2,
    "turn": 1,
    "open-door": 2,
    "open-iris": 1 + 3,
    "open-hatch": 8,
    "through-portal": 1,
    "through-iris": 1,
    "through-hatch": 1,
    "drop": 1,
    "stand": 2,
    "crouch": 1,
    "standing-leap": 8,
    "running-leap": 10,
    "signal": 1,
    "simple-command": 2,
    "complex-command": 8,
    "break-door": 6,
    "simple-control": 1,
}
BULKY = {"through-iris": 2, "through-hatch": 3}
# AP plus a die of so many sides
ROLLED = {
    "zero-g-control": (6, 6),
    "pick-up": (1, 6),
    "complex-control": (6, 6),
    "reload": (2, 2),
    "push-to-cover": (1, 3),
}


def test_the_data_has_no_row_that_is_not_checked_here():
    assert BOOK.amended("").attacks.keys() == {*ATTACKS, *BLADES}
    assert BOOK.amended("").move.keys() == {*MOVES, "zero-g-leap"}
    assert BOOK.amended("").actions.keys() == {*ACTIONS, *ROLLED, "dive"}


@pytest.mark.parametrize(("mode", "points"), ATTACKS.items())
def test_attacks(mode, points):
    assert cost(f"attack Bo {mode}") == points


@pytest.mark.parametrize(("mode", "points"), BLADES.items())
def test_blades(mode, points):
    assert tuple(cost(f"attack Bo {mode}", weapon=each) for each in (KNIFE, SWORD)) == points


@pytest.mark.parametrize(("blade", "points"), [(KNIFE, 2), (SWORD, 3)])
def test_parries(blade, points):
    game = fight({"weapon": KNIFE}, {"weapon": blade}).do("attack Bo swing parry=yes roll=1,1")
    assert ap(game, "Bo") == 30 - points


@pytest.mark.parametrize(("mode", "rate"), MOVES.items())
def test_moves_cost_for_each_stretch_or_part_of_it(mode, rate):
    points, metres = rate
    assert cost(f"move {mode} {metres}") == points
    assert cost(f"move {mode} {metres}.1") == 2 * points
    for manner in ("sneak", "evade", "sneak evade"):
        assert cost(f"move {mode} {metres} {manner}") == 3 * points


def test_a_zero_g_leap():
    assert [cost(f"move zero-g-leap {metres}") for metres in (3, 4, 9)] == [5, 7, 9]


@pytest.mark.parametrize(("species", "metres"), [("human", 8), ("Vargr", 10), ("K'kree", 12)])
def test_running(species, metres):
    assert [cost(f"move run {m}", species=species) for m in (metres, metres + 1)] == [2, 4]


@pytest.mark.parametrize(("name", "points"), ACTIONS.items())
def test_actions(name, points):
    assert cost(f"act {name}") == points
    assert cost(f"act {name}", bulky=True) == BULKY.get(name, points)


@pytest.mark.parametrize(("name", "price"), ROLLED.items())
def test_actions_with_a_die(name, price):
    fixed, sides = price
    assert [cost(f"act {name} roll={face}") for face in (1, sides)] == [fixed + 1, fixed + sides]
    assert "cannot show" in fight().refusal(f"act {name} roll={sides + 1}")


def test_a_dive_needs_two_and_takes_all():
    assert cost("act dive") == 24
    assert ap(fight({"ap": 2}).do("act dive")) == 0
    assert fight({"ap": 1}).refusal("act dive") == "dive costs 2 AP, and Ana has 1 left."


def test_aborting_a_pick_up():
    assert cost("act pick-up abort") == 1
    assert "Only pick-up" in fight().refusal("act reload abort")
