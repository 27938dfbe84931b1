import pytest

from tests.rules.tne.range_day import firefight
from tests.support import Game
from tracker.engine.roster.muster import entry_for


@pytest.mark.parametrize(
    ("grade", "initiative", "attribute", "asset", "unarmed"),
    [
        ("elite", 5, 8, 15, 5),
        ("veteran", 4, 7, 13, 4),
        ("experienced", 3, 6, 11, 3),
        ("novice", 1, 6, 9, 1),
    ],
)
def test_the_four_grades(grade, initiative, attribute, asset, unarmed):
    game = firefight().do(f"add Npc template={grade}")
    assert (game.pools("Npc")["initiative"], game.pools("Npc")["asset"]) == (initiative, asset)
    for name in ("str", "agl", "con"):
        assert game.do(f"Npc: task {name}").last["target"] == attribute
    assert game.do("Npc: task skill").last["target"] == asset - attribute
    game.do("!Npc: strike Ana roll=9 location=7")
    assert (game.last["target"], game.last["damage"]) == (asset, unarmed)


def test_what_is_written_beside_a_grade_stands():
    assert firefight(bo={"grade": "elite", "initiative": 2}).pools("Bo")["initiative"] == 2
    game = firefight().do("set Bo grade=elite con=6")
    assert (game.pools("Bo")["asset"], game.do("Bo: task con").last["target"]) == (15, 6)


def test_an_npcs_asset_suffers_with_its_strength():
    game = firefight(bo={"grade": "elite"}).do("set Bo abdomen=33")
    assert game.pools("Bo")["asset"] == 14
    assert game.do("!Bo: strike Ana").last["target"] == 11


def test_ties_go_to_agility_and_then_to_the_listed_order():
    assert firefight(bo={"initiative": 5, "agl": 9}).order == ["Bo", "Ana", "Cy"]
    assert firefight(bo={"initiative": 5, "agl": 8}).order == ["Ana", "Bo", "Cy"]


def test_from_6_a_unit_acts_again_at_half():
    game = firefight({"initiative": 6})
    assert game.order == ["Ana", "Bo", "Ana", "Cy"]
    assert game.do("aim", "next", "fire Bo range=9 roll=20").last["target"] == 20
    assert firefight({"initiative": 9}).order == ["Ana", "Ana", "Bo", "Cy"]


def test_a_wound_changes_the_order_only_from_the_next_round():
    game = firefight().do("damage Ana 29 location=7 awake=1", "set Cy notes=lame", "add Di")
    assert game.order == ["Ana", "Bo", "Di", "Cy"]
    assert game.board().order[0].note == "init 5→3"
    assert game.do("round").order == ["Bo", "Ana", "Di", "Cy"]


def test_initiative_0_stops_a_unit_at_once():
    game = firefight().do("next", "next", "damage Cy 25 location=7 awake=1")
    assert game.json()["round_over"]
    assert "cannot-act" in game.status("Cy")


def test_statuses_and_order_follow_a_correction():
    game = firefight().do("set Bo chest=73")
    assert game.status("Bo") == ["bleeding", "unconscious", "critical"]
    assert game.order == ["Ana", "Cy", "Bo"]
    assert game.do("set Bo chest=0").status("Bo") == []
    assert "dead" in game.do("set Bo head=25").status("Bo")
    assert "dead" not in game.do("set Bo con=7").status("Bo")
    assert "broken-bone" in game.do("set Cy broken=left-arm").status("Cy")
    assert game.do("set Cy broken=none").status("Cy") == []


def test_a_wound_that_is_corrected_away_takes_its_broken_bone_along():
    game = firefight().do("damage Bo 25 location=7 awake=1 bones=20")
    assert "broken-bone" in game.do("set Bo right-leg=5").status("Bo")
    assert game.do("set Bo right-leg=0").status("Bo") == []


def test_a_party_carries_what_differs_from_its_grade_and_its_wounds():
    game = firefight(bo={"grade": "elite", "con": 6}).do("set Bo abdomen=60", "stabilise Bo")
    entry = entry_for(game.rules, game.fight, game.fight.units["u2"], ["sheet", "lasting"])
    later = Game({"rules": "tne", "units": [entry]})
    assert later.unit("Bo") == game.unit("Bo")
    assert later.status("Bo") == ["unconscious", "critical"]


def test_an_enemys_initiative_and_clock_are_not_shown():
    game = firefight().do("damage Bo 49 location=7")
    assert [slot.note for slot in game.board("crew").order] == ["init 5", "", ""]
    assert str(game.board("crew").row("u2").badges[0]) == "bleeding"


@pytest.mark.parametrize(
    ("expertise", "cost"), [(0, ["10 XP"]), (1, ["12 XP"]), (2, ["14 XP"]), (3, [])]
)
def test_the_sheet_prices_the_next_level_of_expertise(expertise, cost):
    lines = firefight({"expertise": expertise}).board().sheet("u1")[1].lines
    assert [line.value for line in lines if line.label == "Next level"] == cost


def test_a_players_asset_follows_what_is_written_over_the_template():
    assert firefight().do("add Di template=player skill=7").pools("Di")["asset"] == 14


def test_every_shipped_weapon_hits():
    names = firefight().library.section("weapons")
    assert names
    for name in names:
        game = firefight().do(f'set Ana weapon="{name}"', "attack Bo range=5 roll=1")
        assert game.last["damage"] > 0
