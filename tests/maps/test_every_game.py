"""Sight, range, moves, doors and blasts on squares."""

import pytest

from tests.kit.armoury import HIT, MISS, every_game, health, scenario
from tests.maps.decks import DECK, aboard, deck, known, on_squares
from tests.support import Game, saved
from tracker.engine.errors import Malformed
from tracker.engine.order import Order
from tracker.exports import export


@on_squares
def test_a_shut_door_stops_sight_fire_and_feet(rules):
    game = aboard(rules)
    assert known(game) == {"Ana": "C2"}
    assert game.refusal("attack Bo") == "Ana has no line of fire to Bo."
    assert "no way to D2" in game.refusal("move D2")
    assert known(game.do("open")) == {"Ana": "C2", "Bo": "E2"}
    assert "open already" in game.refusal("open D2")
    assert game.do(f"attack Bo roll={MISS[rules]}", "round", "move D2").unit("Ana")["at"] == "D2"


@on_squares
def test_the_gm_overrules_a_wall(rules):
    assert aboard(rules).do("!move D1").unit("Ana")["at"] == "D1"
    assert "despite this: Ana has no line" in aboard(rules).do("!attack Bo").said


@on_squares
def test_a_blade_needs_the_next_square_and_nothing_between(rules):
    game = aboard(rules, ("C2", "D2", "E2")).do("draw Sabre")
    assert "no line of fire" in game.refusal("attack Bo")
    assert game.do("open").refusal("attack Cy").startswith(("Cy is not on a square", "That is 2"))
    assert game.do(f"attack Bo roll={HIT[rules]}").last["damage"] > 0


@on_squares
def test_nobody_stops_on_the_conscious_or_passes_through_an_enemy(rules):
    game = aboard(rules, ("A1", "B1", "F1"), drawing="......\n")
    assert "cannot share a square" in game.refusal("move B1")
    assert "no way to C1" in game.refusal("move C1")
    assert game.do("set Bo side=crew", "move C1").unit("Ana")["at"] == "C1"


@on_squares
def test_a_blast_falls_on_a_square_and_a_wall_shields(rules):
    game = aboard(rules, ("A1", "C1", "D1")).do("draw Bomb")
    before = [health(game, name) for name in ("Bo", "Cy")]
    assert "no line of fire to D2" in game.refusal("attack D2")
    assert "catches Bo." in game.do(f"attack C2 roll={HIT[rules]}").said
    assert [health(game, name) == was for name, was in zip(("Bo", "Cy"), before, strict=True)] == [
        False,
        True,
    ]
    assert "catches nobody" in game.do("round", "attack at=A3").said


@on_squares
def test_its_key_asks_for_the_square_and_shows_whom_it_would_catch(rules):
    game = aboard(rules, ("A1", "C1", "D1")).do("draw Bomb")
    pointing = game.question(Order("attack", guided=True)).pointing
    assert (pointing.start, pointing.preview((2, 0))) == ((2, 0), "It would catch Bo.")
    assert sorted(pointing.trace((2, 0))) == [(1, 0), (1, 1), (2, 0), (2, 1)]


@pytest.mark.parametrize("rules", ["ugm", "snapshot"])
@pytest.mark.parametrize(
    ("at", "dm"), [("B1", "+1 close"), ("D1", "+2 short"), ("E1", "+3 medium")]
)
def test_a_typed_attack_has_the_maps_band(rules, at, dm):
    gun = {"range_dm": {"close": 1, "short": 2, "medium": 3}}
    game = aboard(rules, ("A1", at, "F1"), drawing="......\n", gun=gun)
    assert "By the map" in game.refusal("attack Bo range=long")
    assert dm in game.do("attack Bo roll=1,1").said


@pytest.mark.parametrize(
    ("rules", "far", "too_far"), [("ugm", "F1", "G1"), ("tne", "G1", "H1"), ("uwom", "G1", "H1")]
)
def test_a_move_goes_as_far_as_the_game_allows(rules, far, too_far):
    game = aboard(rules, ("A1", "I1", "J1"), drawing="." * 10 + "\n", scale=5)
    assert "is the most" in game.refusal(f"move {too_far}")
    assert game.do(f"move {far}").active == ("Ana" if rules == "uwom" else "Bo")


def test_in_uwom_moves_add_up_and_followers_come_along():
    game = aboard("uwom", ("B1", "K1", "L1"), drawing="." * 12 + "\n", ana={"hero": True})
    game.do("add Page side=crew at=A1 leader=Ana", "move F1", "set Ana free_move=1", "move I1")
    assert (game.unit("Page")["at"], "is the most" in game.refusal("move J1")) == ("H1", True)
    assert game.do("round", "move J1").unit("Ana")["at"] == "J1"


def test_in_uwom_scale_is_still_a_world_rule_where_it_is_a_word():
    assert Game("{rules: uwom, scale: Tactical}").fight.options.scale == "tactical"
    assert Game("{rules: uwom, scale: 3}").fight.scale == 3


def test_tnes_indirect_fire_lands_out_of_sight():
    game = aboard("tne").do("draw Bomb")
    game.do("indirect conventional observer=12 weapon=12 at=F2 roll=1 location=chest damage=3")
    assert (game.pools("Bo")["chest"], game.pools("Cy")["chest"]) == (3, 0)


@on_squares
@pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])
@pytest.mark.parametrize("weapon", ["Gun", "Sabre"])
def test_auto_finds_its_way_through_doors(rules, tactic, weapon):
    game = aboard(rules, ("A1", "I3", "I1"), gun={"magazine": 99})
    game.do(*["draw Sabre"] * (weapon == "Sabre"))
    while game.fight.round < 12 and "took" not in str(
        [game.board().tally(u) for u in ("u2", "u3")]
    ):
        game.do(f"auto crew tactic={tactic}" if game.active == "Ana" else "round")
    assert ("d" in game.fight.map, "i" in game.fight.map, game.fight.round < 12) == (True,) * 3


@on_squares
@pytest.mark.parametrize("weapon", ["Gun", "Sabre"])
def test_auto_opens_a_door_that_its_enemy_stands_against(rules, weapon):
    corridor = "+-+-+-+-+-+-+\n|. . . .D. .|\n+-+-+-+-+-+-+\n"
    game = aboard(rules, ("A1", "E1", "F1"), drawing=corridor)
    game.do(*["draw Sabre"] * (weapon == "Sabre"))
    while game.fight.round < 5 and "D" in game.fight.map:
        game.do("auto crew" if game.active == "Ana" else "round")
    assert "d" in game.fight.map


@every_game
def test_a_fight_under_way_gains_a_map_and_undo_takes_it_away(rules):
    fight = saved(scenario(rules))
    fight.do(f"Ana: attack Bo roll={MISS[rules]}")
    before = fight.board().to_json()
    fight.do("map new 8 3")
    assert fight.board().to_json()["units"][0]["at"] == "A1"
    assert len({unit["at"] for unit in fight.board("crew").to_json()["units"]}) == 3
    for line in "map paint A1:B3 obstacle", "map size 4 3", "round", "auto":
        fight.do(line)
    assert {unit["at"][0] for unit in fight.board().to_json()["units"]} <= set("CD")
    fight.do("undo 5")
    assert fight.board().to_json() == before


@every_game
@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("map new 201 2", "200"),
        ("map new 3", "Usage: map new COLUMNS ROWS"),
        ("map paint Z9 open", "not on the map"),
        ("map paint B2 lava", "Unknown ground"),
        ("map fold", "Unknown edit"),
        ("map paint A1 obstacle", "Ana is at A1"),
    ],
)
def test_a_bad_edit_is_refused(rules, line, problem):
    assert problem in aboard(rules, ("A1", "C1", "C2"), drawing=". . .\n. . .\n").refusal(line)


def test_edits_draw_what_a_scenario_would():
    game = Game("{rules: ugm}").do(
        "map new 9x3", "map room A1:I3", "map edge C2 D2 door", "map room F3:D1"
    )
    game.do(
        "map edge G2 w iris", "map paint H2 #", "map paint h3 void", "map edge A1:B1 south wall"
    )
    assert game.do("map edge A2:B2 n none").fight.map == DECK
    assert "shares no edge" in game.refusal("map edge A1 B2 wall")


@on_squares
def test_copies_gather_round_their_square_and_others_need_their_own(rules):
    game = aboard(rules).do("add Rat count=3 side=foes at=D1")
    assert [game.unit(f"Rat {n}")["at"] for n in (1, 2, 3)] == ["D1", "E1", "D2"]
    with pytest.raises(Malformed, match=r"Ana is at C2.*overrule with '!C2'"):
        aboard(rules, ("C2", "C2", "A1"))


@on_squares
def test_a_scenario_export_has_the_map_as_it_stands(rules):
    fight = saved(deck(rules, scale=2))
    for line in "open", "!set Bo at=H2", "!set Cy at=C2":
        fight.do(line)
    again = Game(export(fight, "scenario"))
    assert (again.fight.map, again.fight.scale) == (fight.fight.map, 2)
    assert known(again, None) == {"Ana": "C2", "Bo": "H2", "Cy": "C2"}


@pytest.mark.parametrize("rules", ["d10", "snapshot"])
def test_what_a_command_stores_does_not_grow_with_the_map(rules):
    def stored(size):
        fight = saved(scenario(rules, **{"offing": 3} if rules == "d10" else {}), f"of {size}")
        lines = [
            f"map new {size} {size}",
            "set Bo at=E1",
            "set Cy at=E2",
            "map paint F1:F7 obstacle",
        ]
        lines += ["map paint A7:F7 #", "Ana: move to A2" if rules == "d10" else "move A2"]
        for line in [*lines, "map paint B3:C5 obstacle", "set Ana at=A6"]:
            fight.do(line)
        return len(str([each.changes for each in fight.head.done.top[-3:]]))

    assert stored(200) < 1.1 * stored(20)


@pytest.mark.parametrize("rules", ["ugm", "snapshot", "tne", "uwom"])
def test_newcomers_with_no_square_arrive_out_of_sight(rules):
    game = Game({"rules": rules, "units": [{"name": "Ana", "side": "crew"}]})
    assert "That puts Ana at A1" in game.do("map new 8 4").said
    game.do("map room A1:C3", "add Bo side=foes")
    assert "Bo" not in str(game.log("crew"))


@on_squares
def test_a_hidden_unit_in_line_of_sight_is_pointed_out_once(rules):
    game = aboard(rules).do("set Bo hidden=yes", "map edge C2 D2 door open")
    assert game.json()["reminders"] == ["Bo is hidden, but in line of sight. > reveals it."]
    assert "Bo" not in known(game)
    assert game.do("note Nothing yet").json()["reminders"] == []


@on_squares
def test_a_side_that_joins_a_hull_starts_within_it(rules):
    game = Game({"rules": rules, "units": []}).do("map new 8 5", "map room B2:G4")
    game.do("map room B2:D4", "add Ana side=crew", "add Bo side=foes")
    for unit in game.json()["units"]:
        assert unit["at"][0] in "BCDEFG" and unit["at"][1] in "234"


@on_squares
def test_those_that_a_new_hull_leaves_outside_are_named(rules):
    game = Game({"rules": rules, "units": [{"name": "Ana", "side": "crew"}]}).do("map new 8 5")
    assert game.do("map room B2:C3").json()["reminders"] == []
    assert "Outside the walls: Ana." in game.do("map room B2:G4").json()["reminders"][0]
