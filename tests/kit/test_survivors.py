"""Those whom a campaign leaves behind, and brings back."""

import pytest

from tests.kit.armoury import GAMES, scenario
from tests.kit.test_campaigns import after, did, units
from tests.support import saved
from tracker.encounter import Encounter
from tracker.encounter.next_fight import next_fight
from tracker.engine.errors import Refusal
from tracker.screens.fight.gm_page import FightPage

WRITTEN = [{"name": "Ana", "side": "crew"}, *({"name": n, "side": "foes"} for n in ("Bo", "Cy"))]


def fight_in(rules):
    return saved(scenario(rules) if rules in GAMES else {"rules": rules, "units": WRITTEN})


def heard(encounter, side="crew"):
    return str([each.event.wording(side) for each in encounter.log()])


@pytest.mark.parametrize("rules", [*GAMES, "cepheus", "fifth"])
def test_one_who_fled_comes_back_two_fights_on_with_its_wounds(rules):
    one = did(fight_in(rules), "damage Bo 1", "counter Bo luck 3", "Bo: spend luck")
    did(one, "condition Bo scarred", "flee Bo")
    assert "+ can bring back Bo (fled) or Cy (at large)." in next_fight(one, None, "x").remarks
    three = did(after(after(one), name="three"), "reinforce Bo")
    was, now = units(one)["Bo"], units(three)["Bo"]
    lasting = was["pools"].keys() - {"ap", "defence_ap"}
    assert {k: now["pools"][k] for k in lasting} == {k: was["pools"][k] for k in lasting}
    assert (now["side"], "scarred" in now["status"], "fled" in now["status"]) == (
        "foes",
        True,
        False,
    )


def test_it_comes_back_only_once_unless_that_is_undone():
    two = did(after(did(fight_in("uwom"), "flee Bo")), "reinforce Bo")
    with pytest.raises(Refusal, match="Unknown template"):
        two.do("reinforce Bo")
    assert "Bo" in units(did(two, "undo", "reinforce Bo"))


def test_the_fallen_and_the_party_are_not_listed_and_nor_is_one_who_came_back_and_fell():
    one = did(fight_in("fifth"), "flee Bo", "damage Cy 99")
    two = after(one)
    assert list(map(str, two.campaign.survivors)) == ["Bo (fled)"]
    assert after(did(two, "add Bo", "damage Bo 99"), name="three").campaign.survivors == []


def test_prisoners_of_either_side_come_back_free_on_their_own_side():
    one = did(fight_in("d10"), "add Di side=crew identified=yes", "Di: surrender Bo")
    did(one, "Cy: surrender Ana", "press Cy roll=10 refuse=no")
    two = did(after(one), "reinforce Cy", "reinforce Di")
    assert [units(two)[name]["side"] for name in ("Cy", "Di")] == ["foes", "crew"]
    assert all(each.standing for each in two.fight.units.values())


def test_a_follower_comes_back_without_its_leader():
    one = did(fight_in("uwom"), "set Bo hero=yes", "add Imp side=foes leader=Bo")
    assert "Imp" in units(did(after(one), "reinforce Imp"))


def test_a_survivor_does_not_take_the_name_of_a_template():
    one = did(fight_in("fifth"), "reinforce guard", "damage Guard 5", "flee Guard")
    two = did(after(one), "reinforce guard", 'reinforce "guard (fled)"')
    assert [units(two)[name]["pools"]["hp"] for name in ("Guard", "Guard 2")] == [13, 8]


@pytest.mark.parametrize("way", ["reinforced", "scenario", "prepared"])
def test_one_who_returns_in_plain_view_has_its_old_alias(way, tmp_path):
    one = did(fight_in("ugm"), "add Voss alias=Shadow", "flee Voss")
    (path := tmp_path / "lair.yaml").write_text("rules: ugm\nunits: [{name: Voss, side: foes}]")
    field = {"reinforced": None, "scenario": path, "prepared": saved(path.read_text(), "lair")}
    two = did(after(one, field[way]), *["reinforce Voss"] * (way == "reinforced"), "tell Voss!")
    seen = heard(two) + str(two.board("crew").to_json())
    assert "Shadow!" in seen and "Voss" not in seen


def test_its_rest_offstage_moves_no_clock_and_tells_the_players_nothing():
    two = did(after(did(fight_in("fifth"), "damage Bo 4", "flee Bo")), "rest crew for=8h")
    did(two, "reinforce Bo hidden=yes")
    told = [each.told.get("crew") for each in two.do("rest Bo for=8h").events]
    assert (units(two)["Bo"]["pools"]["hp"], two.fight.clock, any(told)) == (10, 480, False)


def test_the_players_are_told_who_it_was_that_fled():
    one = did(fight_in("ugm"), "add Voss alias=Shadow", "flee Voss", "set Voss alias=none")
    assert "Shadow is Voss." in heard(one)


def test_it_may_have_rested_for_as_long_as_it_was_away():
    two = did(after(did(fight_in("fifth"), "damage Bo,Cy 4")), "rest crew for=8h")
    did(two, "reinforce Bo rested=yes", "reinforce Cy")
    assert ([units(two)[e]["pools"]["hp"] for e in ("Bo", "Cy")], two.fight.clock) == ([10, 6], 480)


def test_one_that_the_scenario_writes_afresh_is_said_to_be_that_and_gets_no_twin(tmp_path):
    one = did(fight_in("ugm"), "flee Bo")
    (path := tmp_path / "lair.yaml").write_text("units: [{name: Bo, side: foes}]")
    said = " ".join(next_fight(one, path, "x").remarks)
    assert "+ can bring back Cy (at large). This Bo is as written here" in said
    with pytest.raises(Refusal, match="would be a second"):
        after(one, path).do("reinforce Bo")


def test_the_keys_bring_one_back_hidden_and_rested(sit):
    two = did(after(did(fight_in("fifth"), "damage Bo 4", "flee Bo")), "rest crew for=8h")
    desk = sit(lambda: FightPage(Encounter(two.save, interactive=True))).press("+", "bo (", "enter")
    assert "players are told" in desk.bar and "Z has rested 8h" in desk.bar
    bo = desk.press("h", "Z", "enter").board["units"][-1]
    assert (bo["name"], bo["pools"]["hp"], bo["status"]) == ("Bo", 10, ["hidden"])


def test_the_party_keeps_its_keys_among_prepared_foes_with_the_same_initials():
    lair = saved({"rules": "fifth", "units": [{"name": "Ape", "side": "foes"}]}, "lair")
    two = did(after(fight_in("fifth"), lair), "add Apple")
    keys = {each.name: each.key for each in two.fight.units.values()}
    assert keys["Ana"] == "a" and len(set(keys.values())) == 3


def test_or_for_a_breather_if_the_clock_has_not_moved():
    one = did(fight_in("d10"), "damage Bo 4", "flee Bo")
    assert units(did(after(one), "reinforce Bo rested=yes"))["Bo"]["pools"]["op"] == 9
