import pytest

from tests.rules.snapshot.deck import ap, fight
from tests.support import Game
from tracker.engine.odds import bands
from tracker.engine.roster.muster import entry_for


def test_the_first_wound_costs_eight_points_once():
    game = fight().do("damage Ana 0")
    assert ap(game) == 24
    assert ap(game.do("damage Ana 1")) == 16
    assert ap(game.do("heal Ana 1", "damage Ana 1")) == 16
    assert ap(fight({"ap": 5}).do("damage Ana 1")) == 0


@pytest.mark.parametrize(
    ("points", "status", "next_round"),
    [(2, [], 24), (3, ["wounded"], 19), (5, ["wounded"], 19), (6, ["badly-wounded"], 15)],
)
def test_the_tiers_at_their_edges(points, status, next_round):
    game = fight().do(f"damage Ana {points} on=END penalty=2,4")
    assert (game.status("Ana"), ap(game)) == (status, 16)
    assert ap(game.do("round")) == next_round


def test_the_largest_share_counts_and_not_the_largest_loss():
    game = fight({"upp": "3FF777"}).do("damage Ana 4 on=END", "damage Ana 1 on=STR")
    assert game.status("Ana") == ["wounded"]


def test_a_hit_is_judged_after_all_its_dice():
    game = fight(bo={"str": 8}).do("attack Bo aimed roll=6,6 damage=2,2,1 on=STR penalty=1,2")
    assert ap(game.do("round"), "Bo") == 24


def test_a_penalty_is_rolled_once_and_lasts_until_healed():
    game = fight().do("damage Ana 3 on=STR penalty=1", "damage Ana 1 on=STR penalty=6")
    assert ap(game.do("round")) == 20
    assert ap(game.do("damage Ana 2 on=STR penalty=2,2", "round")) == 17
    assert ap(game.do("heal Ana 1 penalty=6", "round")) == 20
    assert ap(game.do("heal Ana 3", "round")) == 24


def test_the_minimum_holds_against_penalties():
    assert ap(fight({"initiative": 1}).do("damage Ana 6 on=STR penalty=6,6", "round")) == 8


def test_the_gm_may_correct_a_tier_and_its_penalty():
    assert ap(fight().do("set Ana str=6 penalty=5", "round")) == 19
    assert fight().question("set Ana str=6").key == "penalty"


def test_a_party_keeps_its_penalty():
    game = fight().do("damage Ana 3 on=STR penalty=6")
    entry = entry_for(game.rules, game.fight, game.fight.units["u1"], ["sheet", "lasting"])
    assert ap(Game({"rules": "snapshot", "units": [entry]})) == 15


def test_knockdown_is_for_more_than_unwounded_dex_in_one_round():
    game = fight({"upp": "F4F777"}).do("damage Ana 4 on=STR", "round", "damage Ana 1 on=DEX")
    assert "knocked-down" not in game.do("damage Ana 3 on=END").status("Ana")
    assert "knocked-down" in game.do("damage Ana 1 on=END").status("Ana")
    assert [ap(game), ap(game.do("round")), ap(game.do("round"))] == [0, 0, 25]


@pytest.mark.parametrize(("correction", "points"), [("knockdown=0", 24), ("ap=5", 5)])
def test_the_gm_may_lift_a_knockdown(correction, points):
    game = fight().do("set Ana knockdown=2")
    assert ap(game) == 0
    assert (ap(game.do(f"set Ana {correction}")), game.status("Ana")) == (points, [])


def test_the_unconscious_have_no_points():
    game = fight().do("damage Ana 9 on=STR")
    assert [ap(game), game.active, ap(game.do("round", "round"))] == [0, "Bo", 0]
    assert "Heal it first" in game.refusal("set Ana ap=4")


@pytest.mark.parametrize(
    ("extra", "roll", "wakes"), [(5, 9, True), (5, 10, False), (6, 4, True), (6, 5, False)]
)
def test_waking_at_its_edges(extra, roll, wakes):
    game = fight({"str": 0, "end": 5})  # 13 damage, against twice 9
    game.do(f"Ana: wake extra={extra} roll={roll}")
    assert game.pools("Ana")["str"] == wakes
    assert game.last["outcome"] == ("success" if wakes else "failure")


def test_waking_is_once_a_round_and_gives_points_from_the_next():
    game = fight({"str": 0, "penalty": 5}).do("Ana: wake roll=20")
    assert "already tried" in game.refusal("Ana: wake")
    game.do("round", "Ana: wake roll=1")
    assert [ap(game), game.active, ap(game.do("round"))] == [0, "Bo", 19]


def test_the_chance_of_waking_is_shown_with_conditions():
    game = fight({"str": 0}).do("condition Ana stimulant dm=1")
    assert bands(game.question("wake").roll)[0] == ("success", "1–10", 0.5)


def test_the_d6_of_waking_is_asked_only_where_it_could_matter():
    keys = [fight({"str": 0, "end": end}).question("wake").key for end in (6, 5, 1)]
    assert keys == ["roll", "extra", "extra"]
    assert fight({"str": 0, "dex": 1, "end": 8}).question("wake").key == "roll"


def test_at_the_table_the_penalty_of_the_unconscious_waits_until_they_wake():
    game = fight()
    game.fight = game._run("damage Ana 9 on=STR", interactive=True).fight
    assert game.status("Ana") == ["unconscious", "badly-wounded"]
    assert game.question("wake roll=1").key == "penalty"
    assert ap(game.do("wake roll=1 penalty=1,1", "round")) == 19


def test_who_cannot_wake():
    assert "Nobody is due" in fight().refusal("wake")
    assert "is conscious" in fight().refusal("wake Ana")
    assert "seriously wounded" in fight({"str": 0, "dex": 0}).refusal("Ana: wake")
    assert "full STR is 0" in fight({"upp": "099777"}).refusal("Ana: wake")


def test_auto_tries_to_wake_its_own_side():
    game = fight(None, None, {"name": "Cy", "side": "crew", "str": 0}).do("auto")
    assert game.said.count("Cy stirs") == 1


def test_tasks_and_recovery_are_those_of_ugm():
    game = fight({"str": 2}).do("Bo: task Medical/EDU/5+ roll=2,2", "recover Ana")
    assert (game.last["total"], game.pools("Ana")["str"]) == (8, 6)
