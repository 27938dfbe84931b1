"""What the players are shown while a long command is still asking for dice."""

import pytest

from tests.players.phones import Phone, gm_of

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
        gm.answer(" ".join("1" * question.roll.count) if question.roll else question.default)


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
    gm = gm_of({"rules": rules, "units": units})
    phone = Phone(gm, seated)
    gm.do("!Ana: attack Bo,Lurker")
    pages = [phone.sent for _ in through(gm)]
    assert pages and not any(word in each for each in pages for word in (b"unseen", b"Lurker"))
