"""What a player is shown of their own attack's chances."""

import pytest

from tests.kit.armoury import scenario
from tests.players.phones import Phone, gm_of


def attack(rules, *lines, **terms):
    gm = gm_of(scenario(rules, **terms))
    for line in lines:
        gm.do(line)
    return Phone(gm, "Ana").play("attack", "Bo").waiting


def hits(waiting):
    return round(sum(odds for name, _, odds in waiting["roll"]["odds"] if name != "miss"), 3)


@pytest.mark.parametrize("rules", ["ugm", "snapshot"])
def test_a_travellers_odds_are_before_armour(rules):
    gun = {"armour_dm": {"cloth": -3}}
    waiting = attack(rules, "set Bo armour=cloth", ana={"skills": "Gun-1"}, gun=gun)
    assert waiting["text"] == "Ana attacks Bo: 2D +1 Gun for 8+, before armour"
    assert hits(waiting) == round(21 / 36, 3)


def test_tnes_are_each_dies():
    waiting = attack("tne", "set Ana skill=0")
    assert waiting["text"] == "Ana attacks Bo: Gun, 1 shot, short: asset 3"
    assert hits(waiting) == 0.15


def test_uwoms_would_tell_the_armour_class_until_it_is_revealed():
    assert attack("uwom", "set Bo ac=16")["roll"]["odds"] == []


def test_uwoms_are_shown_once_it_is():
    assert hits(attack("uwom", "set Bo ac=16", "set Ana bonus=0", "reveal Bo pools")) == 0.25


def test_uwoms_percentile_chance_is_the_attackers_own():
    assert hits(attack("uwom", "set Ana chance=40", options={"mode": "percentile"})) == 0.4


@pytest.mark.parametrize("rules", ["ugm", "snapshot", "tne", "uwom"])
@pytest.mark.parametrize("weapon", ["Gun", "Sabre"])
def test_a_targets_trait_is_not_in_them(rules, weapon):
    pages = []
    for name, traits in ("plain", "none"), ("warded", "ward"):
        ward = {"ward": {"when": "is attacked", "do": "subtract 4", "secret": "yes"}}
        gm = gm_of(scenario(rules, traits=ward), name)
        gm.do(f"set Bo traits={traits}")
        gm.do("reveal Bo pools")
        if weapon != "Gun":
            gm.do(f"draw {weapon}")
        pages.append(Phone(gm, "Ana").play("attack", "Bo").waiting)
    assert pages[0] == pages[1]
    assert pages[0]["roll"]["odds"]


@pytest.mark.parametrize("rules", ["d10", "ugm", "snapshot", "tne", "uwom"])
def test_a_secret_modifier_of_the_attackers_changes_nothing_on_the_page(rules):
    pages = []
    for name, dm in ("plain", 0), ("cursed", -2):
        gm = gm_of(scenario(rules), name)
        gm.do(f"condition Ana cursed dm={dm} secret")
        gm.do("reveal Bo pools")
        pages.append(Phone(gm, "Ana").play("attack", "Bo").waiting)
    assert pages[0] == pages[1]
    assert pages[0]["roll"]["odds"]


@pytest.mark.parametrize("lines", [[], ["map new 9 3", "map paint E3 obstacle", "set Bo at=C1"]])
def test_a_d10_attacker_in_plain_view_is_shown_that_its_target_is_aware(lines):
    waiting = attack("d10", *lines)
    assert "−1 aware" in waiting["text"]
    assert [name for name, *_ in waiting["roll"]["odds"]] == ["hit", "suppressed", "miss"]


@pytest.mark.parametrize(("rules", "faces"), [("ugm", "1 2"), ("snapshot", "1 2"), ("uwom", "2")])
def test_a_player_reads_the_dice_of_their_own_attack(rules, faces):
    ana = Phone(gm_of(scenario(rules)), "Ana").play("attack", "Bo", faces)
    assert f"rolled {faces.replace(' ', '+')}, miss." in str(ana.page["fight"]["log"])
