import pytest

from tests.rules.snapshot.deck import ap, cost, fight
from tracker.engine.errors import Malformed
from tracker.engine.order import Order


def test_the_pickers_show_each_cost_and_what_can_be_afforded():
    game = fight({"ap": 7, "bulky": True})
    question = game.question(Order("act", guided=True))
    actions = {each.value: each for each in question.choices}
    assert "7 AP" in question.prompt
    assert not any(each.key for each in question.choices)
    assert actions["through-hatch"].detail.startswith("3 AP")
    assert actions["reload"].detail.startswith("2+d2 AP")
    dear = {"open-hatch", "standing-leap", "running-leap", "complex-command"}
    assert {name for name, each in actions.items() if not each.enabled} == dear
    moves = {each.value: each for each in game.question(Order("move", guided=True)).choices}
    assert moves["run"].detail == "2 AP per 8 m, up to 24 m"
    assert [name for name, each in moves.items() if not each.enabled] == ["ladder-up"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("act relaod", "Did you mean reload"),
        ("act open", "open-door, open-iris or open-hatch"),
        ("act", "Give name="),
        ("act signal sneak", "Only movement"),
        ("move wlak 3", "Unknown mode"),
        ("move run", "Give distance="),
        ("move run far", "squares (4sq)"),
        ("move run 0", "not a distance"),
        ("move run -3", "not a distance"),
        ("move run 97", "costs 26 AP, and Ana has 24 left"),
        ("move run 3 to=here", "C4, or 3,4"),
    ],
)
def test_a_bad_action_says_what_would_be_right(line, complaint):
    assert complaint in fight().refusal(line)


@pytest.mark.parametrize("distance", ["6", "6m", "6 metres", "4sq", "4 SQ", "5.5"])
def test_distances(distance):
    assert cost(f"move crawl {distance}") == 6


@pytest.mark.parametrize(("line", "points"), [("move 6", 2), ("move 4 sq", 2), ("move C1", 1)])
def test_a_move_without_a_mode_is_forward(line, points):
    assert cost(line, at="A1") == points


def test_the_distance_question_takes_a_manner():
    game, order = fight(), Order("move", arguments={"mode": "forward"}, guided=True)
    game.do(order.answering(game.question(order), "4 sq e"))
    assert (ap(game), game.status("Ana")) == (18, ["evading"])


def test_a_doorway_can_be_sneaked_through():
    game = fight().do("act through-portal sneak")
    assert (ap(game), game.status("Ana")) == (21, ["sneaking"])


def test_posture_is_tracked():
    game = fight()
    seen = [game.do(f"act {name}").status("Ana") for name in ("crouch", "drop", "stand", "dive")]
    assert seen == [["crouching"], ["prone"], [], ["evading", "prone"]]


def test_moving_while_prone_is_pointed_out_unless_it_is_a_crawl_or_a_roll():
    game = fight({"posture": "prone"})
    warned = ["still prone" in game.do(f"move {mode} 1").said for mode in ("crawl", "roll", "run")]
    assert warned == [False, False, True]


def test_a_hidden_thrower_is_seen_to_throw():
    heard = fight({"hidden": True}).do("act toss-grenade").log("gang")
    assert heard[1:3] == ["Ana appears.", "Ana arms and tosses a grenade close by."]


def test_a_dive_is_an_evasion():
    assert fight().do("act dive", "attack Ana hand roll=5,5").last["total"] == 7


def test_a_search_costs_points_and_not_the_turn():
    game = fight(None, {"hidden": True}).do("recon roll=1,1", "recon roll=6,6")
    assert (ap(game), game.active, game.status("Bo")) == (8, "Ana", [])


def test_a_move_toward_a_unit_is_one_band_unless_squares_say_otherwise():
    assert "now short" in fight({"range": "medium"}).do("move run 20 toward=Bo").said
    placed = fight({"at": "A1"}, {"at": "M1"})
    for line in ("move run 3 toward=Bo", "range Ana Bo close"):
        assert "By their squares, Ana and Bo are at medium range" in placed.refusal(line)


def test_reload_has_a_verb_of_its_own():
    assert cost("reload roll=2") == 4


def test_a_move_to_a_square_costs_its_distance():
    game = fight({"at": "A1"}, {"at": [5, 1]}).do("move crawl C3")
    assert ap(game) == 21
    assert "4.5 m from C3" in game.refusal("move crawl 3 to=F3")
    assert ap(game.do("move crawl 9 to=6,3")) == 12


def test_only_the_conscious_hold_a_square():
    game = fight({"at": "A1"}, {"at": "5,1"})
    for line in ("move run E1", "set Ana at=e1", "add Cy at=E1"):
        assert "Bo is at 5,1" in game.refusal(line)
    game.do("damage Bo 9 on=STR", "move run E1")
    assert game.fight.units["u1"].at == "E1"
    with pytest.raises(Malformed, match="square of its own"):
        fight({"at": "A1"}, {"at": [1, 1]})


def test_one_who_comes_round_under_another_is_pointed_out():
    game = fight({"at": "A1"}, {"at": "B1", "str": 0}).do("move forward B1", "wake roll=1")
    assert "Ana is at B1" in game.said
    assert game.pools("Bo")["str"] == 1


def test_an_overruled_square_does_not_bar_later_arrivals():
    game = fight({"at": "A1"}, {"at": "B1"}).do("!move forward B1", "add Cy at=C1")
    assert len(game.order) == 3


def test_a_grenade_goes_off_at_the_rounds_end():
    game = fight().do("act throw-grenade", "next")
    assert game.json("gang")["notices"] == ["Ana's grenade"]
    assert game.question("next").key == "catch"
    game.do("next catch=Ana,Bo damage=1,1,1,2,2,2 on=END")
    assert (game.pools("Ana")["end"], game.pools("Bo")["end"]) == (6, 3)
    assert game.json()["notices"] == []


def test_a_grenade_remembers_whom_it_was_thrown_at_and_outlasts_its_thrower():
    game = fight(grenade="1D").do("act toss-grenade catch=Bo", "remove Ana")
    assert game.do("round damage=2 on=STR").pools("Bo")["str"] == 7


def test_a_grenade_catches_nobody_unless_told():
    assert "catches nobody" in fight().do("act toss-grenade", "round").said


def test_auto_stops_to_ask_whom_a_grenade_catches():
    game = fight(None, {"ap": 1}).do("act toss-grenade", "next")
    assert game.question("auto").key == "catch"


def test_a_carried_grenade_is_used_up_and_does_its_own_damage():
    game = fight({"ap": 30, "weapons": "Pistol, Grenade 1D spares 1"})
    game.do("act toss-grenade catch=Ana", "act toss-grenade")
    assert "no grenade left" in game.refusal("act toss-grenade")
    assert "Ana takes 2" in game.do("round damage=2").said
