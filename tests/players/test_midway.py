"""What the players are shown while a long command is still asking for dice."""

import json

import pytest

from tests.players.phones import Phone, gm_of
from tracker.engine.errors import Refusal

DECK = {
    "rules": "snapshot",
    "map": "........\n" * 3,
    "units": [
        {"name": "Rhea", "side": "crew", "at": "A1", "upp": "7FF777"},
        {"name": "Bo", "side": "crew", "at": "F1", "upp": "A77777"},
        {"name": "Lurker", "side": "foes", "at": "G2", "upp": "777777", "hidden": True},
    ],
}


def blast():
    gm = gm_of(DECK)
    bo = Phone(gm, "Bo")
    gm.do("!Rhea: act throw-grenade at=F2")
    gm.do("round")
    return gm, bo


def through(gm):
    """Stops at each question, which is then answered with ones."""
    while gm.waiting:
        yield (question := gm.waiting.question)
        faces = question.roll and " ".join("1" * question.roll.count)
        gm.answer(faces or question.default or question.choices[0].value)


def test_a_blast_never_tells_of_an_unseen_victim():
    gm, bo = blast()
    pages = {question.prompt: bo.sent for question in through(gm)}
    assert any("Lurker" in each for each in pages)
    assert not any(word in each for each in pages.values() for word in (b"unseen", b"Lurker"))


def test_a_wound_is_shown_at_once_and_not_taken_back_during_an_unseen_victims_dice():
    gm, bo = blast()
    pages = [bo.page["fight"] for question in through(gm) if "Lurker" in question.prompt]
    assert pages
    for page in pages:
        assert "Bo takes 3" in str(page["waiting"]["so_far"])
        assert page["units"][1]["pools"][0]["value"] == 7


@pytest.mark.parametrize("rules", ["ugm", "tne", "uwom", "cepheus", "fifth"])
@pytest.mark.parametrize("seated", ["Ana", "Dee"])
def test_nor_does_one_that_is_rolled_against_each_victim(rules, seated):
    bomb = "Bomb dam 1 range 20 blast 1" if rules == "tne" else "Bomb 1d6 blast 1"
    units = [
        {"name": "Ana", "side": "crew", "weapons": bomb},
        {"name": "Dee", "side": "crew"},
        {"name": "Bo", "side": "foes"},
        {"name": "Lurker", "side": "foes", "hidden": True},
    ]
    gm = gm_of({"rules": rules, "units": units, **({"range": 9} if rules == "tne" else {})})
    phone = Phone(gm, seated)
    gm.do("!Ana: attack Bo,Lurker")
    pages = [phone.sent for _ in through(gm)]
    assert pages and not any(word in each for each in pages for word in (b"unseen", b"Lurker"))


def two_attacks_in():
    """The first guard has shot, and the second's target is being asked."""
    units = [
        {"name": "Ana", "side": "crew", "initiative": 1, "hp": 50, "ac": 1},
        {"name": "Guard", "side": "foes", "initiative": 9, "count": 2, "weapons": "Dart 3 bonus 9"},
    ]
    units[0]["concentration"] = "Web"
    gm = gm_of({"rules": "fifth", "units": units})
    gm.do("auto foes")
    gm.answer("20")
    assert "con save" in gm.waiting.question.prompt
    return gm


def ana_has(gm):
    return gm.board().to_json()["units"][0]["pools"]["hp"]


def test_what_auto_has_finished_stands_when_its_run_is_dropped():
    gm = two_attacks_in()
    assert "stands" in gm.cancel().summary
    assert (ana_has(gm), gm.board().to_json()["active"]) == (47, "Guard 2")
    gm.do("undo")
    assert ana_has(gm) == 50


def test_and_when_the_gm_gives_another_command_unless_that_is_refused():
    gm = two_attacks_in()
    with pytest.raises(Refusal):
        gm.do("Ana: dash")
    assert gm.waiting and gm.commands_done == 0
    gm.do("heal Ana 1")
    assert (ana_has(gm), gm.commands_done, gm.waiting) == (48, 2, None)


def test_a_player_who_ends_the_round_leaves_a_foes_grenade_to_the_gm():
    rhea, bo, foe = DECK["units"]
    units = [rhea | {"upp": "788777"}, bo | {"upp": "7FF777"}, foe | {"hidden": False}]
    gm = gm_of(DECK | {"units": [each | {"initiative": 3} for each in units]})
    gm.paste("Lurker: act throw-grenade at=B2\nLurker: next\nRhea: next")
    Phone(gm, "Bo").play("next")
    gm.refresh()
    assert gm.waiting.question.prompt.startswith("Damage to Rhea")


def test_a_friend_with_no_seat_rolls_their_own_death_save():
    units = [
        {"name": "Ana", "side": "party", "initiative": 9},
        {"name": "Bo", "side": "party", "initiative": 5, "hero": True},
        {"name": "Rat", "side": "foes", "initiative": 1},
    ]
    gm = gm_of({"rules": "fifth", "units": units})
    gm.do("damage Bo 10")
    Phone(gm, "Ana").play("next")
    gm.refresh()
    assert gm.waiting.question.prompt.startswith("Bo, death save")


def test_a_players_status_and_sheet_keep_up_with_the_log():
    units = [{"name": "Jax", "side": "crew"}, {"name": "Thug", "side": "foes", "weapon": 9}]
    gm = gm_of({"rules": "d10", "units": units})
    jax = Phone(gm, "Jax")
    sheet = jax.seat["units"][0]["sheet"]
    gm.do("Thug: attack Jax defend=0 roll=2")
    assert gm.waiting and "critical" in str(jax.page["fight"]["units"][0]["badges"])
    assert jax.seat["units"][0]["sheet"] != sheet


def test_what_a_player_has_spent_is_gone_when_a_trait_asks_about_their_roll():
    units = [{"name": "Mara", "side": "crew", "traits": "lucky"}, {"name": "Thug", "side": "foes"}]
    lucky = {"when": "misses", "ask": "Again?", "do": "reroll"}
    gm = gm_of({"rules": "d10", "units": units, "traits": {"lucky": lucky}})
    mara = Phone(gm, "Mara").play("attack", "Thug", "10")
    pools = {each["label"]: each["value"] for each in mara.page["fight"]["units"][0]["pools"]}
    assert "Again?" in mara.waiting["text"] and pools["AP"] == 1


def test_an_ambusher_is_on_the_board_while_its_victims_dice_are_still_to_come():
    rhea, bo, lurker = DECK["units"]
    masked = lurker | {"name": "Voss", "alias": "Shadow", "weapon": "Pistol", "upp": "7FF777"}
    gm = gm_of(DECK | {"units": [rhea, bo, masked, lurker | {"at": "H3"}]})
    phone = Phone(gm, "Rhea")
    gm.do("!Voss: attack Bo roll=6,6")
    page = phone.page["fight"]
    assert gm.waiting and [each["name"] for each in page["units"]] == ["Rhea", "Bo", "Shadow"]
    assert "s" in [each["key"] for each in page["order"]] and '"s"' in json.dumps(page["map"])
    assert b"Voss" not in phone.sent and b"Lurker" not in phone.sent
