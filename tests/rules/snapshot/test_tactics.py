import pytest

from tests.rules.snapshot.deck import KNIFE, fight
from tests.support import Game
from tracker.files.shipped import find_sample


@pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("placed", [False, True])
def test_tactics_finish_the_sample(tactic, seed, placed):
    game = Game(find_sample("boarding").path.read_text(), seed)
    for number, unit in enumerate(game.fight.units.values() if placed else ()):
        game.do(f"set #{unit.id} at={'A' if unit.side == 'crew' else 'BZ'}{number}")
    while len({unit.side for unit in game.fight.units.values() if unit.conscious}) > 1:
        game.do("next" if game.fight.round_over else f"auto tactic={tactic}")
        assert game.fight.round < 30


def test_a_blade_closes_before_it_strikes():
    game = fight({"weapon": KNIFE, "at": "A1"}, {"at": "M1"}).do("auto")
    assert game.said.startswith("Ana moves 16.5 m (run) to L1")
    assert "Ana attacks Bo" in game.said


def test_cautious_ends_its_turn_evading_and_even_the_slowest_attacks():
    assert "evading" in fight({"tactic": "cautious"}, {"upp": "ZZZ777"}).do("auto").status("Ana")
    slow = {"upp": "922777", "initiative": 1, "weapon": None, "tactic": "cautious"}
    assert "Ana attacks Bo" in fight(slow).do("auto").said


def test_a_gun_closes_only_to_a_range_that_suits_it():
    game = fight({"weapon": "Snub pistol", "at": "A1"}, {"at": "M1"}).do("auto")
    assert game.said.startswith("Ana moves 13.5 m (run) to J1")
    assert "+1 short" in game.said


def test_without_squares_a_blade_pays_for_each_band():
    lines = fight({"weapon": KNIFE, "range": "medium"}).do("auto").said.splitlines()
    assert lines[0].startswith("Ana moves 45 m (run)")
    assert lines[1:3] == ["  The range to Bo is now short.", "Ana (Knife, swing): 4 AP, 8 left."]


def test_a_far_band_takes_a_whole_turn():
    game = fight({"weapon": KNIFE, "range": "very-long"}).do("auto")
    assert game.said.splitlines()[1:] == ["  The range to Bo is now long.", "Ana is out of AP."]


def test_the_prone_stand_before_they_close():
    game = fight({"weapon": KNIFE, "range": "medium", "posture": "prone"}).do("auto")
    assert game.said.startswith("Ana stands up")


@pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])
def test_tactics_search_and_then_attack_what_they_find(tactic):
    game = fight({"skills": "Recon-6", "tactic": tactic}, {"hidden": True}).do("auto")
    assert game.said.count("Ana searches") == 1
    assert "Ana attacks Bo" in game.said
