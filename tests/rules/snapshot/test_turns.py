import pytest

from tests.rules.snapshot.deck import ap, fight
from tracker.engine.roster.muster import entry_for

CY = {"name": "Cy", "side": "gang", "upp": "9CC777", "initiative": 6}  # 36 AP


@pytest.mark.parametrize(("upp", "initiative", "points"), [("2A5777", 4, 23), ("922777", 1, 8)])
def test_a_rounds_points(upp, initiative, points):
    assert ap(fight({"upp": upp, "initiative": initiative})) == points


def test_points_come_from_unwounded_stats_and_are_never_saved():
    assert ap(fight({"dex": 7, "end": 7}).do("round")) == 24


def test_initiative_is_rolled_once_or_each_round():
    game = fight({"initiative": None})
    first = ap(game)
    assert first in range(20, 31, 2)
    assert [ap(game.do("round")) for _ in range(5)] == [first] * 5
    game.do("option initiative each-round", "round initiative=6,1")
    assert (ap(game), ap(game, "Bo"), game.order) == (30, 20, ["Bo", "Ana"])


def test_initiative_from_the_tables_dice_decides_who_begins_until_somebody_acts():
    game = fight().do("initiative Ana,Bo roll=6,1")
    assert (game.order, game.active, ap(game), ap(game, "Bo")) == (["Bo", "Ana"], "Bo", 30, 20)
    game.do("act turn", "initiative crew,gang roll=1,6")
    assert (game.order, game.active, ap(game, "Bo")) == (["Ana", "Bo"], "Bo", 29)


def test_only_a_given_initiative_is_part_of_a_template():
    game = fight({"initiative": None})
    entries = [entry_for(game.rules, game.fight, u, ["sheet"]) for u in game.fight.units.values()]
    assert [entry.get("initiative") for entry in entries] == [None, "6"]


def test_the_order_and_its_ties():
    nimble = {"upp": "9A8777", "initiative": 6}
    assert fight(nimble, None, CY).order == ["Bo", "Ana", "Cy"]
    assert fight(nimble, None, CY, order="highest-first").order == ["Cy", "Bo", "Ana"]


def test_spending_leaves_the_order_alone_but_a_new_initiative_changes_it():
    game = fight(None, {"initiative": 4}).do("damage Bo 1", "act turn", "set Ana notes=x")
    assert game.order == ["Ana", "Bo"]
    game.do("set Ana initiative=6")
    assert (game.order, game.active, ap(game)) == (["Bo", "Ana"], "Ana", 29)


def test_a_turn_ends_at_no_points():
    game = fight({"ap": 8}).do("act open-hatch")
    assert (game.active, game.log()[-1]) == ("Bo", "Ana is out of AP.")
    assert game.log("gang")[-1] == "Ana ends the turn."


def test_those_with_no_turn_are_listed_last():
    assert fight({"str": 0}).order == ["Bo", "Ana"]


def test_a_player_who_joins_is_asked_for_initiative():
    assert fight().question("add Cy side=crew").key == "initiative"


def test_what_cannot_be_afforded_is_refused_until_overruled():
    game = fight({"ap": 7})
    assert game.refusal("attack Bo aimed") == "The aimed attack costs 8 AP, and Ana has 7 left."
    assert ap(game.do("!act open-hatch")) == 0
    assert ap(game.do("round")) == 24


def test_a_die_that_overruns_comes_off_the_next_round_only():
    game = fight({"ap": 7}).do("act complex-control roll=5")
    assert [ap(game), ap(game.do("round")), ap(game.do("round"))] == [0, 20, 24]
    assert "costs 6+d6 AP" in fight({"ap": 5}).refusal("act complex-control")


def test_a_pick_up_that_overruns_may_be_given_up():
    assert fight({"ap": 3}).question("act pick-up roll=3").key == "persist"


def test_pre_emptions_nest_and_resume_in_turn():
    game = fight(None, None, CY).do("act turn", "Bo: preempt", "Cy: preempt")
    assert [game.active, game.do("next").active, game.do("next").active] == ["Cy", "Bo", "Ana"]
    assert ap(game) == 23
    assert game.do("next").fight.round_over


def test_who_pre_empts_may_follow_the_verb_or_be_asked():
    assert fight().do("preempt").active == "Bo"
    game = fight(None, None, CY)
    assert [each.label for each in game.question("preempt").choices] == ["Bo", "Cy"]
    assert "Nobody later" in game.do("preempt Cy").refusal("preempt")


def test_a_hidden_units_pre_emption_leaves_no_trace():
    def seen():
        return game.board("crew").order, game.log("crew")

    game = fight(None, None, CY | {"hidden": True})
    before = seen()
    game.do("preempt Cy")
    assert seen() == before
    game.do("next", "round", "preempt Bo")
    before = seen()
    game.do("preempt Cy")
    assert seen() == before


def test_pre_empting_a_hidden_unit_reads_like_any_other():
    game = fight({"hidden": True}, None, CY).do("preempt Bo", "preempt Cy")
    assert game.log("gang")[-2:] == ["Bo pre-empts.", "Cy pre-empts."]


def test_who_may_not_pre_empt():
    game = fight(None, None, CY)
    assert "Name a later unit" in game.refusal("Ana: preempt")
    assert "later in the order than Cy" in game.do("Cy: preempt").refusal("Bo: preempt")
    assert "already begun" in game.refusal("Ana: preempt")
    assert "already begun" in game.do("next").refusal("Cy: preempt")
    assert "no AP" in game.do("set Bo ap=0").refusal("Bo: preempt")


@pytest.mark.parametrize("fate", ["damage Ana 9 on=STR", "remove Ana"])
def test_an_interrupted_unit_that_is_gone_does_not_go_on(fate):
    assert fight(None, None, CY).do("Cy: preempt", fate, "next").active == "Bo"


def test_resuming_is_no_new_turn():
    game = fight().do("move forward 3 evade", "condition Ana lit until=start:Ana")
    assert game.do("Bo: preempt", "next").status("Ana") == ["evading", "lit"]


def test_the_players_see_no_enemys_points():
    game = fight().do("next", "move run 8", "act reload")
    assert game.pools("Bo", "crew") == {}
    assert game.log("crew")[-2:] == ["Bo moves 8 m (run).", "Bo reloads."]
