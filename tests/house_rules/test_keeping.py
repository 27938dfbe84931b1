"""A fight's own copy: edits, undo, exports, campaigns and simulation."""

import json

import pytest
import yaml

from tests.kit.armoury import scenario
from tests.support import saved, shell
from tracker.encounter import Encounter
from tracker.encounter.next_fight import next_fight
from tracker.engine.errors import Refusal

AIM = "options: {{success: {0}}}\ntraits: {{aim: {{for: side crew, when: attacks, do: add {1}}}}}"


def shot(name):
    said = shell("do", name, "Ana: attack Bo roll=1,1").stdout
    shell("do", name, "undo")
    return said


@pytest.fixture
def fight(shelf):
    shelf("aim", AIM.format(9, 1))
    return saved(scenario("ugm", house_rules="aim"))


def test_an_edit_comes_in_only_when_it_is_asked_for_and_can_be_undone(fight, shelf):
    shelf("aim", AIM.format(7, 2))
    assert "+1 aim" in shot("fight")
    assert "success: 9 → 7" in shell("do", "fight", "house").stdout
    assert "+2 aim" in shot("fight")
    shell("do", "fight", "undo")
    assert "+1 aim" in shot("fight")


def test_a_broken_edit_is_refused_and_the_fight_plays_on(fight, shelf):
    shelf("aim", AIM.format(7, "lots"))
    assert "line 2" in shell("do", "fight", "house", status=None).stderr
    assert "+1 aim" in shot("fight")


def test_switching_off_restores_the_book_but_for_the_gms_own_change(fight, shelf):
    fight.do("house aim off")
    assert (fight.fight.book.success, "aim" in shot("fight")) == (8, False)
    for line in ("house aim", "option success 10", "house aim off"):
        fight.do(line)
    assert fight.fight.book.success == 10


@pytest.mark.parametrize("file", ["out.json", "out.yaml"])
def test_an_export_opens_where_the_set_is_not(fight, home, file):
    shell("export", "fight", home / file)
    (home / "library/house-rules/aim.yaml").unlink()
    shell("new", "again", "--from", home / file)
    assert "+1 aim" in shot("again")


def test_the_next_fight_has_the_same_copy(fight, shelf):
    shelf("aim", AIM.format(7, 2))
    fight.do("option difficulties.easy 5")
    two = Encounter(next_fight(fight, None, "two", seed=1).save)
    two.do("add Bo side=foes")
    assert (two.fight.book.success, two.fight.book.difficulties["easy"]) == (9, 5)
    assert "+1 aim" in shot("two")


def test_a_prepared_fight_no_longer_warns_of_a_trait_that_the_campaign_brings(fight):
    thug = {"name": "Thug", "side": "gang", "traits": "aim, venom"}
    ready = saved({"rules": "ugm", "units": [thug]}, "ready")
    two = Encounter(next_fight(fight, ready, "two", seed=1).save)
    warnings = [event.text for _, event in two.log() if "in force defines" in event.text]
    assert warnings == ["No house rule in force defines Thug's venom."]


def test_an_unknown_set_names_the_nearest(fight):
    with pytest.raises(Refusal, match="Did you mean tuesday"):
        fight.do("house tusday")


def test_simulation_compares_a_set_with_the_book(shelf, home):
    shelf("doom", "traits: {doom: {for: side foes, when: round starts, do: damage 99}}")
    (path := home / "fight.yaml").write_text(yaml.safe_dump(scenario("uwom")))
    vary = "--vary", "house_rules=none,doom"
    found = json.loads(shell("simulate", path, "-n", 20, "--check", "--json", *vary).stdout)
    plain, doomed = (each["wins"]["crew"] for each in found["variants"])
    assert plain < doomed == 20
