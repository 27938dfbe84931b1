import pytest

from tests.rules.d10.fights import CONCEALED, badges, duel, field, has, sheet, unit, view

SPACE = {"theatre": "space"}
CY = unit("Cy", "crew")


def test_recon_reveals_to_that_observer_alone():
    game = duel(bo=CONCEALED, more=[CY]).do("Ana: recon Bo roll=5")
    assert (view(game, "Ana", "Bo"), badges(game, "Bo")) == ("revealed", ["concealed from Cy"])
    assert game.do("Ana: attack Bo roll=10").last["level"] == 4
    has(game, "Bo", defence_ap=1)
    has(game.do("hold", "Cy: recon Bo roll=1"), "Bo", defence_ap=0)


def test_a_move_helps_recon_for_this_round_and_the_next():
    game = duel(bo=CONCEALED).do("Bo: move side")
    levels = [game.do("Ana: recon Bo roll=10", "round").last["level"] for _ in range(3)]
    assert levels == [7, 7, 5]


def test_suppression_does_not_reveal_and_melee_does():
    game = duel(bo=CONCEALED, more=[CY], range=1).do("Ana: attack Bo roll=7 conceal=10")
    assert view(game, "Ana", "Bo") == "concealed"
    assert view(game.do("hold", "Cy: move toward"), "Ana", "Bo") == "revealed"


@pytest.mark.parametrize(("hexes", "rounds"), [(1, 1), (9, 1), (10, 2), (99, 2), (100, 3)])
def test_light_takes_the_magnitude_of_the_range(hexes, rounds):
    game = duel(CONCEALED, range=hexes, options=SPACE).do("Ana: attack Bo roll=10")
    assert badges(game, "Ana")[0] == f"revealed in round {1 + rounds}"
    for _ in range(rounds):
        assert view(game, "Bo", "Ana") == "concealed"
        game.do("round")
    assert view(game, "Bo", "Ana") == "revealed"


def test_light_reaches_each_observer_by_its_range_at_the_time():
    game = duel(CONCEALED, more=[unit("Di", "raiders")], range=10, options=SPACE)
    game.do("range Ana Bo 9", "Ana: attack Bo roll=10", "move away", "move toward")
    assert sheet(game, "Ana")["Di"] == "concealed until round 3"
    game.do("round")
    assert (view(game, "Bo", "Ana"), view(game, "Di", "Ana")) == ("revealed", "concealed")


def test_each_observer_counts_its_own_rounds_to_darkness():
    game = duel(bo=CONCEALED, more=[CY]).do("Ana: recon Bo roll=1", "round", "round")
    game.do("Bo: hide roll=1")
    views = [(view(game.do("round"), "Ana", "Bo"), view(game, "Cy", "Bo")) for _ in range(4)]
    assert views == [("concealed", "dark")] * 3 + [("dark", "dark")]


def test_the_gm_is_warned_of_darkness():
    assert badges(duel(CONCEALED).do("round", "round"), "Ana") == ["concealed", "dark next round"]


@pytest.mark.parametrize(
    ("theatre", "roll", "first"),
    [("planet", 1, 6), ("planet", 5, 6), ("planet", 9, 3), ("space", 1, 5), ("space", 5, 3)],
)
def test_hiding_needs_quiet_rounds(theatre, roll, first):
    game = duel(options={"theatre": theatre}).do("round", "round", f"Ana: attack Bo roll={roll}")
    while "may-hide" not in game.status("Bo"):
        game.do("round")
    assert game.fight.round == first


def test_hiding_is_once_a_round_and_its_ap_come_in_the_next():
    game = duel().do("round", "round", "Ana: hide roll=6")
    assert "has tried" in game.refusal("Ana: hide roll=1")
    has(game.do("round", "Ana: hide roll=5"), "Ana", ap=2, defence_ap=0)
    has(game.do("round"), "Ana", defence_ap=1)
    assert "in melee" in duel(range=0).do("round", "round").refusal("Ana: hide")


def test_a_transmitted_sighting_degrades_with_range_to_the_sender():
    game = duel(bo=CONCEALED, more=[CY]).do("round", "round", "round", "range Ana Cy 12")
    assert "does not see" in game.refusal("Ana: transmit Bo")
    game.do("Ana: recon Bo roll=1")
    assert "dark to Cy" in game.refusal("Cy: attack Bo")
    assert game.do("Ana: transmit Bo", "Cy: attack Bo roll=10").last["level"] == 2
    game.do("round", "recon Bo roll=1", "hold", "hold")
    assert game.do("attack Bo roll=10").last["level"] == 4


def test_a_unit_cloaks_by_a_roll_and_attacking_breaks_it():
    game = duel({"can_cloak": True}).do("Ana: cloak roll=6")
    assert "no cloak of its own" in game.refusal("Bo: cloak")
    game.do("Ana: cloak roll=5", "round", "round")
    assert "cloaked from Bo" in game.refusal("Bo: recon Ana")
    game.do("Ana: attack Bo roll=10")
    assert game.do("attack Ana defend=3 roll=10").last["level"] == 1
    has(game.do("round"), "Ana", defence_ap=1, ap=2)


def test_in_space_a_broken_cloak_holds_until_the_light_arrives():
    game = duel({"cloaked": True, "can_cloak": True}, options=SPACE).do("Ana: attack Bo roll=10")
    assert view(game, "Bo", "Ana") == "cloaked"
    assert "cloaked already" in game.do("hold").refusal("cloak")
    assert view(game.do("round"), "Bo", "Ana") == "revealed"


def test_natural_cloaks_may_be_from_a_unit_or_a_side():
    game = duel(more=[CY])

    def after(line):
        game.do(line)
        return [view(game, each, "Bo") == "cloaked" for each in ("Ana", "Cy")]

    assert after("cloak Bo on from=Ana") == [True, False]
    has(game.do("round"), "Bo", defence_ap=0)
    assert after("cloak Bo on from=crew") == [True, True]
    has(game.do("round"), "Bo", defence_ap=2)
    assert after("cloak Bo off") == [False, False]
    assert after("cloak Bo on") == [True, True]
    assert after("cloak Bo off from=Ana") == [False, True]


@pytest.mark.parametrize("theatre", ["planet", "space"])
def test_the_offing_cloaks_and_on_a_planet_limits_fire(theatre):
    game = duel(more=[CY], offing=2, options={"theatre": theatre})
    assert [each["name"] for each in game.json("crew")["units"]] == ["Ana", "Cy"]
    game.do("Ana: move toward")
    assert "beyond the offing of 2" in game.refusal("Cy: attack Bo")
    game.do("Ana: transmit Bo")
    if theatre == "planet":
        assert "beyond the offing" in game.refusal("Cy: attack Bo")
        game.do("option offing none")
    assert game.do("Cy: attack Bo roll=10 surprise=no").last["level"] == (
        4 if theatre == "planet" else 3
    )


def test_a_dark_unit_is_a_question_mark_where_it_was_last_seen():
    game = duel({"at": "A1"}, {"at": "E1", **CONCEALED}, map=field(6, 3))
    game.do("Bo: move to D1", "round", "round", "round", "Bo: move to C1")
    assert [each.certain for each in game.board("crew").map.cell((3, 0)).tokens] == [False]
    assert (game.unit("Bo", "crew")["at"], game.status("Bo", "crew")) == ("D1", ["dark"])
    assert game.do("Ana: recon Bo roll=1").unit("Bo", "crew")["at"] == "C1"


def test_cloaking_terrain_cloaks_who_stands_in_it():
    game = duel({"at": "A1"}, {"at": "E1"}, map=field(6, 3, D1="~")).do("Bo: move to D1")
    assert (view(game, "Ana", "Bo"), game.unit("Bo", "crew")["at"]) == ("cloaked", "E1")
    assert view(game.do("round", "Bo: move to C1"), "Ana", "Bo") == "revealed"


def test_a_shadow_lifts_for_good_once_it_has_been_looked_into():
    game = duel({"at": "A3"}, {"at": "E3"}, map=field(6, 5, C3="#"))
    assert game.board("crew").map.cell((4, 2)).fog
    assert view(game, "Ana", "Bo") == "cloaked"
    game.do("set Ana at=C1", "set Ana at=A3")
    assert not game.board("crew").map.cell((4, 2)).fog
    assert view(game, "Ana", "Bo") == "revealed"


@pytest.mark.parametrize("theatre", ["planet", "space"])
def test_an_attack_from_a_shadow_gives_the_hex_away(theatre):
    drawing, options = field(6, 5, C3="#"), {"theatre": theatre}
    game = duel({"at": "A3", **CONCEALED}, {"at": "E3"}, map=drawing, options=options)
    assert view(game.do("!Ana: attack Bo roll=10", "round"), "Bo", "Ana") == "revealed"


def test_fog_closes_again_beyond_the_offing_but_the_ground_is_remembered():
    game = duel({"at": "C1"}, {"at": "J1"}, map=field(10, 2, E1="7"), offing=2)
    cell = game.do("Ana: move to B1").board("crew").map.cell((4, 0))
    assert (cell.ground, cell.fog, game.board("crew").map.columns) == ("rough", True, 5)


def test_recon_finds_a_unit_that_the_gm_keeps_hidden():
    game = duel(bo={"hidden": True}).do("Ana: recon Bo roll=9")
    assert "Bo" not in str(game.log("crew"))
    assert game.do("Ana: recon Bo roll=1").status("Bo", "crew") == []


def test_a_revealed_unit_loses_its_ap_though_some_enemy_is_too_far_to_see():
    game = duel(CONCEALED, more=[unit("Di", "raiders")], offing=4).do("range Ana Di 9")
    has(game.do("Ana: attack Bo roll=10"), "Ana", defence_ap=0)


def test_a_report_outruns_the_light_of_a_cloaked_attacker():
    more = [unit("Di", "raiders")]
    game = duel({"cloaked": True}, more=more, options={"theatre": "space"}, range=12)
    game.do("range Ana Bo 3", "Ana: attack Bo roll=10", "round")
    assert view(game, "Di", "Ana") == "cloaked"
    assert view(game.do("Bo: transmit Ana"), "Di", "Ana") == "revealed"


def test_a_report_does_not_pierce_an_unbroken_cloak():
    game = duel(more=[unit("Di", "raiders")]).do("cloak Ana on from=Di", "Bo: transmit Ana")
    assert view(game, "Di", "Ana") == "cloaked"


def test_the_badge_tells_fog_from_a_cloak_and_says_who_is_deceived():
    game = duel(CONCEALED, more=[unit(name, "raiders") for name in ("Di", "Ed", "Flo")], offing=4)
    assert badges(game.do("range Ana Ed 9"), "Ana") == ["concealed", "distant"]
    game.do("range Ana Ed 3")
    assert badges(game.do("Bo: recon Ana roll=1"), "Ana") == ["concealed from all but Bo"]
    assert badges(game.do("Di: recon Ana roll=1"), "Ana") == ["concealed from 2 foes"]
    assert badges(game.do("range Ana Ed 9"), "Ana") == ["concealed from Flo", "distant"]
    assert badges(game.do("range Ana raiders 9"), "Ana") == ["in fog"]
    assert badges(game.do("cloak Ana on"), "Ana") == ["cloaked"]


def test_the_sheet_tells_how_a_unit_knows_each_enemy():
    more = [unit("Cy", "crew"), unit("Di", "raiders"), unit("Ed", "raiders", **CONCEALED)]
    game = duel(bo=CONCEALED, more=more, offing=4)
    game.do("range Ana Di 9", "Cy: recon Bo roll=1", "Cy: transmit Bo")
    assert [sheet(game, "Ana", "crew")[each] for each in ("Bo", "Di", "Ed")] == [
        "range 3, by report",
        "range 9, in fog",
        "range 3, concealed",
    ]


def test_cloak_is_offered_only_when_the_unit_could_take_a_batch():
    game = duel({"can_cloak": True}).do("Ana: attack Bo roll=10")
    offered = game.rules.commands["cloak"].available
    assert not offered(game.fight, game.fight.units["u1"])
    assert offered(game.do("hold").fight, game.fight.units["u1"])
