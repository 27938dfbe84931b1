"""The next fight, from the shell and from the app."""

import re
from unittest.mock import ANY

import pytest
import yaml

from tests.faults.fights import files
from tests.kit.armoury import HIT, MISS, every_game, scenario
from tests.maps.decks import DECK
from tests.rules.d10.fights import field
from tests.support import saved, shell
from tracker.encounter import Encounter
from tracker.encounter.next_fight import next_fight
from tracker.exports import export
from tracker.files.shipped import samples
from tracker.screens.fight.watch import WatchPage
from tracker.screens.home import HomePage
from tracker.storage.by_name import Saves


def after(earlier, where=None, name="two"):
    return Encounter(next_fight(earlier, where, name, seed=1).save)


def units(encounter):
    return {each["name"]: each for each in encounter.board().to_json()["units"]}


def did(encounter, *lines):
    for line in lines:
        encounter.do(line)
    return encounter


def test_d10s_front_line_goes_on_into_the_next_fight():
    one = did(saved(scenario("d10")), "lines Ana op=2 hp=1")
    two = did(after(one), "damage Ana 3")
    assert "Ana takes 3 and loses 2 OP" in next(e.text for _, e in two.log() if "takes" in e.text)
    assert (units(two)["Ana"]["pools"]["op"], units(two)["Ana"]["pools"]["hp"]) == (7, 2)


@every_game
def test_the_party_comes_as_it_stands_and_the_earlier_fight_is_unchanged(rules):
    one = did(saved(scenario(rules)), f"Ana: attack Bo roll={MISS[rules]}", "damage Ana 2")
    did(
        one,
        "counter Ana luck 3",
        "Ana: spend luck",
        "condition Ana cursed",
        "condition Ana dazed rounds=3",
    )
    did(one, "add Di side=crew", "add Ed side=crew", "bench Di", "flee Ed", "rest Di for=8h")
    before = files(one.save.folder)
    two = after(one)
    was, now = units(one), units(two)
    assert (list(now), files(one.save.folder), two.fight.clock) == (
        ["Ana", "Di", "Ed"],
        before,
        480,
    )
    lasting = was["Ana"]["pools"].keys() - {"ap", "defence_ap"}
    assert {key: now["Ana"]["pools"][key] for key in lasting} == {
        key: was["Ana"]["pools"][key] for key in lasting
    }
    assert {"cursed", "dazed"} & set(now["Ana"]["status"]) == {"cursed"}
    assert ("benched" in now["Di"]["status"], "fled" in now["Ed"]["status"]) == (True, False)
    assert "Ana's dazed" in str([each.event.text for each in two.log()])


def test_it_says_whom_it_leaves():
    more = [{"name": name, "side": "crew", "identified": True} for name in ("Di", "Ed")]
    terms = scenario("d10")
    one = saved({**terms, "units": terms["units"] + more})
    did(one, "Di: surrender Bo", "Cy: surrender Ana", "press Cy roll=10 refuse=no", "damage Ed 9")
    said = shell("new", "two", "--after", "fight").stdout
    assert "Ana and Ed go on. Left behind: Cy (pressed), Di (captured), places" in said
    assert "concealed" in units(Encounter(Saves().find("two")))["Ana"]["status"]
    dead = did(saved(scenario("ugm"), "other"), "add Di side=crew", "damage Di 99", "round")
    assert "Di (dead)" in next_fight(dead, None, "three").remarks[0]


@pytest.mark.parametrize("sample", samples(), ids=lambda each: each.id)
def test_the_party_takes_the_place_of_a_samples_own(sample):
    own = saved(sample.path.read_text(), "sample").fight
    one = did(saved({"rules": sample.rules}), "party Joy, Kit")
    two = after(one, sample)
    others = [unit.name for unit in own.units.values() if unit.side != own.players]
    assert (list(units(two)), two.fight.players) == (["Joy", "Kit", *others], "party")
    assert two.do("auto").events


def test_a_prepared_encounter_keeps_its_places_and_is_not_changed():
    ready = saved({"rules": "d10", "map": field(6, 3)}, "Dock")
    did(
        ready,
        "add Ana side=crew at=B2 hp=1",
        "add Thug side=gang at=F3",
        "condition Thug drunk rounds=2",
    )
    before = files(ready.save.folder)
    saved(scenario("d10"))
    shell("new", "two", "--after", "fight", "--from", "Dock")
    found = units(Encounter(Saves().find("two")))
    assert [(name, each["at"]) for name, each in found.items()] == [("Thug", "F3"), ("Ana", "B2")]
    assert (found["Ana"]["pools"]["hp"], "drunk" in found["Thug"]["status"]) == (3, True)
    assert files(ready.save.folder) == before


def test_a_file_with_one_side_is_the_opposition_and_the_tables_world_rules_go_on(tmp_path):
    (path := tmp_path / "dock.yaml").write_text("front_cap: 4\nunits: [{name: Guard, side: watch}]")
    one = saved(scenario("d10", options={"naturals": True, "front_cap": 3, "theatre": "space"}))
    two = after(one, path)
    options = two.fight.options
    assert (list(units(two)), two.fight.players) == (["Ana", "Guard"], "crew")
    assert (options.naturals, options.front_cap, options.theatre) == (True, 4, "planet")


def test_crew_stay_aboard():
    one = did(saved(scenario("d10")), "add Ship side=crew", "board Ana Ship")
    assert "aboard" in units(after(one))["Ana"]["status"]


def test_other_rules_are_refused_and_nothing_is_made(tmp_path):
    saved(scenario("d10")), saved(scenario("tne"), "ready")
    (tmp_path / "x.yaml").write_text(yaml.safe_dump(scenario("tne")))
    for more in (
        ["--from", "relay-station"],
        ["--from", "ready"],
        ["--from", tmp_path / "x.yaml"],
        ["--rules", "tne"],
    ):
        assert "campaign" in shell("new", "two", "--after", "fight", *more, status=1).stderr
    assert not Saves().has("two")


def campaign():
    one = did(saved(scenario("d10"), "Bar"), "tell The bar is wrecked.", "tell foes They regroup.")
    did(one, f"Ana: attack Bo op=1 roll={HIT['d10']}", "hold", "flee foes")
    two = did(
        after(one, name="Dock"),
        "add Thug identified=yes",
        "Ana: attack Thug roll=3",
        "rest crew for=8h",
    )
    return one, two, after(two, name="Road")


def test_the_report_opens_with_the_outcome_the_deeds_and_the_story():
    text = export(campaign()[0], "report", "crew")
    opening = text.partition("## Round 1")[0]
    for part in (
        "Victory for crew",
        "Fled: Bo and Cy",
        "| Ana | 2 | 0 | 1 ammo, 1 OP |",
        "The bar is wrecked.",
    ):
        assert part in opening
    assert not any(word in text for word in ("regroup", " holds", "chooses", "| Bo | 0 | 2"))


def test_what_a_rule_says_is_in_the_log_and_not_in_the_story():
    fight = saved(
        scenario("d10", traits={"jab": {"for": "everyone", "when": "used", "do": "say Ouch"}})
    )
    fight.do("Ana: use jab")
    text = export(fight, "report")
    assert (text.count("Ouch"), "The story" in text) == (1, False)


def test_a_campaigns_report_has_every_fight_up_to_the_one_named():
    campaign()
    text = shell("export", "Dock", "--campaign").stdout
    assert ("2 fights over 8h" in text, "| Ana | 5 |" in text, "Road" in text) == (
        True,
        True,
        False,
    )
    assert text.index("The bar is wrecked") < text.index("## Fight 1") < text.index("## Fight 2")
    Saves().rename("Bar", "Inn"), Saves().delete("Dock")
    text = shell("export", "Road", "--campaign", "--side", "crew").stdout
    assert ("**1. Inn.**" in text, "**2.** This fight has been deleted" in text) == (True, True)
    assert (
        "is a report" in shell("export", "Road", "--campaign", "--format", "csv", status=1).stderr
    )


def test_a_copy_is_no_part_of_it_and_damage_does_not_part_a_fight_from_it():
    *_, road = campaign()
    assert Encounter(Saves().duplicate("Road", "Copy")).campaign is None
    road.save.head_file.unlink(), road.save.spare_file.unlink()
    assert Encounter(road.save).campaign.number == 3


@every_game
@pytest.mark.parametrize("keys", [["G", "enter", "enter"], ["G", "down", "enter", "n"]])
def test_a_rested_party_is_in_the_next_fight_within_six_keys(play, rules, keys):
    desk = play(scenario(rules)).command(f"Ana: attack Bo roll={MISS[rules]}", "flee foes")
    assert "G next fight" in desk.bar
    desk.pressed = 0
    desk.press(*keys)
    assert (desk.encounter.campaign.number, desk.unit("Ana")["pools"]["ammo"]) == (2, 2)
    assert desk.pressed <= 6
    assert desk.press("u").unit("Ana")["pools"]["ammo"] == 1


@every_game
def test_kit_takes_few_keys(play, rules):
    desk = play(scenario(rules)).command(f"Ana: attack Bo roll={MISS[rules]}", "round")
    assert all(offer in desk.bar for offer in ("W draw", "L reload"))
    assert desk.press("L", *["1"] * (rules == "snapshot")).unit("Ana")["pools"]["ammo"] == 2
    assert desk.command("round").press("Ws").unit("Ana")["held"] == "Sabre"
    assert "fled" in desk.press("Fb").unit("Bo")["status"]
    assert "Ana rests fully" in desk.press("Z", "enter", "f").text


def test_a_reminder_and_a_line_of_story_by_keys(play):
    desk = play(scenario("uwom")).press("M", "Gas", "enter", "1", '"', "It reeks.", "enter", "N")
    assert "Reminder: Gas" in desk.bar
    assert "It reeks." in desk.press("v").text


def test_a_watcher_follows_the_party_and_no_other_side(sit):
    one = saved(scenario("d10"), "Bar")
    crew, foes = (
        sit(lambda side=side: WatchPage(Encounter(one.save, read_only=True), side))
        for side in ("crew", "foes")
    )
    did(after(one, name="Dock"), "add Thug side=foes")
    assert "Thug" in crew.wait_for("Dock").wait_for("Thug").text
    one.do("tell Still here.")
    assert "Dock" not in foes.wait_for("Still here.").text
    Saves().delete("Dock")
    assert "cannot be read" not in crew.wait_for("Bar ·").text


def test_the_home_screen_shows_a_campaign_as_one_thing(sit):
    campaign()
    desk = sit(HomePage)
    (line,) = [each for each in desk.text.split("\n")[:-4] if "Bar " in each or "Road " in each]
    assert "campaign · 3 fights · clock 8h" in line
    assert "  Dock " in desk.press("f").text
    assert desk.press("enter").encounter.name == "Road"


@pytest.mark.parametrize(("sample", "told"), [("kiln", True), ("duel", False)])
def test_the_next_fight_says_if_it_rolled_the_partys_initiative(play, sample, told):
    assert ("j takes their own dice" in play(sample).press("G", "enter", "enter").bar) == told


def test_a_fight_in_which_a_turn_has_ended_is_not_offered_as_prepared(play):
    saved(scenario("ugm"), "Ready")
    saved(scenario("ugm"), "Begun").do("next")
    text = play(scenario("ugm")).press("G").text
    assert ("Ready" in text, "Begun" in text) == (True, False)


def test_the_next_fight_may_come_from_a_scenario_file(play, tmp_path):
    (path := tmp_path / "two.yaml").write_text("name: Pier\nunits: [{name: Thug, side: gang}]")
    desk = play(scenario("ugm")).press("G", "file", "enter")
    assert "There is no file" in desk.press("nowhere.yaml", "enter").text
    desk.press(*["backspace"] * 12, str(path), "enter", "x")
    assert sorted(units(Encounter(Saves().find("Pier")))) == ["Ana", "Thug"]


def test_going_on_warns_of_a_live_grenade(play):
    desk = play(scenario("snapshot")).command("!Ana: act toss-grenade").press("G")
    assert "This one still has Ana's grenade." in desk.text


@pytest.mark.parametrize("mending", ["rest crew full", "heal Ana 99"])
@pytest.mark.parametrize(
    ("rules", "ana", "damage"),
    [
        ("d10", {"op": 0, "identified": False}, 1),
        ("d10", {"op": 0, "identified": False}, 9),
        ("snapshot", {}, 12),
        ("ugm", {}, 12),
        ("uwom", {"hd": 4}, 20),
    ],
)
def test_one_mended_between_fights_begins_like_one_never_hurt(rules, ana, damage, mending):
    options = {"options": {"mode": "pools"}} if rules == "uwom" else {}
    first = saved(scenario(rules, ana=ana, **options))
    unhurt = units(after(first, name="unhurt"))["Ana"]
    two = after(did(first, f"damage Ana {damage}"))
    assert units(two)["Ana"]["pools"] != unhurt["pools"]
    mended = units(did(two, mending))["Ana"]
    assert (mended["pools"], mended["status"]) == (unhurt["pools"], unhurt["status"])


def prepared(rules):
    """Only Di's stand-in can see Bo."""
    if rules == "d10":
        terms = scenario(rules, map=field(9, 2), options={"offing": 3})
        places = "A1", "H1", "I1", "E1"
    else:
        terms, places = scenario(rules, map=DECK), ("A1", "E2", "I1", "D1")
    terms["units"].append({"name": "Di", "side": "crew"})
    for unit, at in zip(terms["units"], places, strict=True):
        unit["at"] = at
    return terms


@every_game
def test_the_players_know_nothing_that_only_a_stand_in_saw(rules):
    ready = did(saved(prepared(rules), "ready"), "tell The lights fail.")
    assert "Bo" in str(ready.board("crew").to_json())
    two = after(did(saved(scenario(rules)), "add Di side=crew", "bench Di"), ready)
    told = [each.event.told["crew"] for each in two.log() if "crew" in each.event.told]
    assert "The lights fail." in told
    assert not re.search(r"Bo\b", str([two.board("crew").to_json(), told]))
    ground = two.board("crew").map
    assert ground.cell((0, 0)).ground != "void" and not ground.cell((0, 0)).fog
    assert ground.cell((6 if rules == "d10" else 4, 0)).fog


@pytest.mark.parametrize("source", ["file", "saved"])
def test_the_stand_in_for_a_captive_is_dropped_and_any_other_is_named(source, tmp_path):
    terms = prepared("d10")
    terms["units"].append({"name": "Guide", "side": "crew", "at": "B1"})
    (path := tmp_path / "ready.yaml").write_text(yaml.safe_dump(terms))
    one = did(saved(scenario("d10")), "add Di side=crew", "set Di prisoner=Bo")
    made = next_fight(one, path if source == "file" else saved(terms, "ready"), "two")
    assert set(units(Encounter(made.save))) == {"Ana", "Bo", "Cy", "Guide"}
    assert "Already on the party's side here: Guide." in made.remarks


def test_a_world_rule_that_a_set_brings_is_not_changed_again():
    ready = saved(scenario("d10"), "ready")
    two = after(did(saved(scenario("d10")), "house gritty"), ready)
    assert two.fight.options.followup_penalty == 1
    assert "World rule " not in str([each.event.text for each in two.log()])


@every_game
def test_the_next_fight_may_be_on_the_same_map(rules, play):
    desk = play(prepared(rules)).command("set Ana at=B2")
    drawing = desk.encounter.fight.map
    desk.press("G", *"this m", "enter", "x")
    two = desk.encounter
    assert {name: each["at"] for name, each in units(two).items()} == {"Ana": "B2", "Di": ANY}
    assert two.fight.map == drawing
    assert "Who else is here?" in desk.bar
    assert rules != "d10" or two.fight.options.offing == 3


def test_a_lesser_wound_penalty_is_remembered_in_the_next_fight():
    one = saved(scenario("snapshot", ana={"upp": "999777"}))
    did(one, "damage Ana 3 on=STR penalty=2", "damage Ana 3 on=STR penalty=6,6")
    two = did(after(one), "heal Ana 2")
    assert "Ana's wound penalty falls to 5 AP." in str([each.event.text for each in two.log()])


@pytest.mark.parametrize(
    ("rules", "line", "shown"),
    [
        ("d10", "range Ana Bo 17", "range 17"),
        ("ugm", "range Ana Bo long", "long"),
        ("snapshot", "range Ana Bo long", "long"),
        ("tne", "Ana: range Bo 37", "37 m"),
    ],
)
def test_the_party_has_the_ranges_and_the_hiding_of_its_stand_ins(rules, line, shown):
    ready = did(saved(scenario(rules), "ready"), line, "set Ana hidden=yes")
    two = Encounter(after(saved(scenario(rules)), ready).save, interactive=True)
    assert "Ana" not in str(two.board("foes").to_json())
    two.do("!Ana: attack")
    offered = {each.label: each.detail for each in two.waiting.question.choices}
    assert shown in offered["Bo"] and shown not in offered["Cy"]
