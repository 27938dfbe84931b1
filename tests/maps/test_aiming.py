"""Whom an attack offers on a map, and whom a blast's cursor warns of."""

import pytest

from tests.kit.armoury import scenario
from tests.maps.decks import DECK, aboard, deck, on_squares
from tests.support import Game
from tracker.engine.order import Order

ATTACK = Order("attack", guided=True)


def offered(game):
    """Whom Enter names, and why each of the others cannot be hit."""
    question = game.question(ATTACK)
    names = {each.value: each.label for each in question.choices}
    barred = {each.label: each.detail for each in question.choices if not each.enabled}
    return names.get(question.default), barred


@on_squares
def test_enter_names_nobody_when_nobody_can_be_hit(rules):
    assert offered(aboard(rules)) == (None, dict.fromkeys(["Bo", "Cy"], "no line of fire"))


@on_squares
def test_enter_passes_over_a_nearer_enemy_behind_a_wall(rules):
    game = aboard(rules, ("C1", "D1", "B2"))
    assert offered(game) == ("Cy", {"Bo": "no line of fire"})


@on_squares
def test_with_a_blade_all_but_the_next_square_is_out_of_reach(rules):
    game = aboard(rules, ("A1", "C1", "B2")).do("draw Sabre")
    assert offered(game) == ("Cy", {"Bo": "out of reach"})
    assert offered(game.do("set Cy at=C3")) == (None, dict.fromkeys(["Bo", "Cy"], "out of reach"))


@pytest.mark.parametrize("rules", ["ugm", "snapshot"])
def test_a_band_at_which_the_gun_cannot_be_used_is_out_of_range(rules):
    game = aboard(rules, ("A1", "B1", "C3"), gun={"range_dm": {"close": "no"}})
    assert offered(game) == ("Cy", {"Bo": "out of range"})


@pytest.mark.parametrize("rules", ["fifth", "cepheus"])
def test_a_written_game_offers_the_nearest_that_can_be_hit(rules):
    places = {"Ana": "C1", "Bo": "D1", "Cy": "A3", "Di": "B2"}
    units = [
        {"name": name, "side": "foes", "at": at, "initiative": 1} for name, at in places.items()
    ]
    units[0] |= {"side": "crew", "initiative": 12}
    game = Game({"rules": rules, "map": DECK, "units": units})
    too_far = {"Cy": "out of reach"} if rules == "fifth" else {}
    assert offered(game) == ("Di", {"Bo": "no line of fire"} | too_far)
    assert offered(game.do("remove Cy,Di"))[0] is None


def marked(desk):
    return "!" + desk.unit("Di")["key"]


def test_the_blasts_cursor_marks_friends_on_squares_and_hexes(play):
    desk = play(deck("snapshot", ("A1", "C1", "D1"))).command("add Di side=crew at=C2 initiative=6")
    assert "own side" not in desk.command("draw Bomb").press("a").bar
    desk.press("C1")
    assert "It would catch Di (own side!), and Bo." in desk.bar
    assert marked(desk) in desk.text
    assert marked(desk) not in desk.press("left", "left").text

    terms = scenario("d10", map=". . . . .\n . . . . .\n")
    for unit, at in zip(terms["units"], ("A1", "D1", "E2"), strict=True):
        unit["at"] = at
    desk = play(terms, name="hexes").command("add Di side=crew at=C1", "Ana: draw Bomb")
    desk.command("Ana: attack at=?").press("right", "right", "right")
    assert "It would catch Di (own side!), and Bo" in desk.bar
    assert marked(desk) in desk.text
    assert "Di (own side!)" in desk.press("enter").bar


@on_squares
def test_a_blast_warns_of_its_thrower_too(rules):
    pointing = aboard(rules, ("A1", "C1", "D1")).do("draw Bomb").question(ATTACK).pointing
    assert pointing.preview((1, 0)) == "It would catch Ana (own side!), and Bo."
    assert [len(pointing.endangers((x, 0))) for x in (1, 2)] == [1, 0]


def test_tnes_danger_zone_is_drawn_until_the_next_round():
    def marked(game, side=None):
        ground = game.board(side).map
        places = ((x, y) for y in range(ground.rows) for x in range(ground.columns))
        return [ground.name(at) for at in places if ground.cell(at).danger]

    game = aboard("tne", ("A2", "E2", "F3"), drawing="......\n" * 3, gun={"magazine": 30})
    assert marked(game) == []
    game.do("fire Bo bursts=1 roll=20,20,20")
    assert marked(game) == marked(game, "foes") == ["B2", "C2", "D2"]
    assert marked(game.do("round")) == []


@pytest.mark.parametrize("row", [2, 9, 16])
def test_the_map_shows_both_the_attacker_and_its_target(play, row):
    places = {"Ana": f"C{row}", "Bo": f"D{row + 3}", "Cy": "A1"}
    desk = play(scenario("ugm")).command("map new 12 20")
    desk.command(*(f"set {name} at={at}" for name, at in places.items()), "!Ana: attack Bo")
    [footing] = [line for line in desk.text.splitlines() if "more " in line and "╰" in line]
    assert not {"a", "b"} & set(footing.partition("more ")[2].partition("─")[0].split())


def test_a_comma_narrows_a_blast_on_a_map_down_to_one(play):
    desk = play(deck("ugm", ("A1", "E1", "F1"), ".......\n" * 2)).command("draw Bomb")
    assert "Bo and Cy" in desk.press("a", "E1").bar
    desk.press("enter", ",", "c", "enter", "*")
    log = " ".join(each.event.text for each in desk.encounter.log())
    assert "attacks Cy" in log and "attacks Bo" not in log
