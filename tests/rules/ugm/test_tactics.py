import pytest

from tests.rules.ugm.table import fight
from tests.support import Game
from tracker.files.shipped import find_sample


def test_aggressive_finishes_the_wounded_and_cautious_answers_its_attacker():
    game = fight().do("add Cy side=gang", "damage Cy 1", "next", "attack Ana roll=1,1", "round")
    assert "Ana attacks Cy" in game.do("auto tactic=aggressive").said
    assert "Ana attacks Bo" in game.do("round", "auto tactic=cautious").said


def test_tactics_search_for_the_unseen_and_rest_when_the_fight_is_won():
    game = fight({"skills": "Recon-6"}, {"hidden": True}).do("auto")
    assert game.said.endswith("finds Bo.\nBo appears.")
    assert fight(bo={"str": 0}).do("auto").said.startswith("Ana ends the turn.")


@pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])
def test_tactics_finish_the_sample(tactic):
    game = Game(find_sample("warehouse").path.read_text())
    while len({unit.side for unit in game.fight.units.values() if unit.conscious}) > 1:
        game.do("next" if game.fight.round_over else f"auto tactic={tactic}")
        assert game.fight.round < 30


def test_tactics_close_a_band_each_round_while_the_range_is_poor():
    game, bands = fight({"weapon": "Pistol", "range": "very-long"}, {"upp": "ZZZ777"}), []
    for _ in range(3):
        bands.append(game.do("auto", "round").fight.units["u1"].bands["u2"])
    assert bands == ["long", "medium", "medium"]


def test_a_blade_spends_turns_on_the_way_to_its_foe():
    game = fight({"weapon": "Dagger", "range": "very-long"})
    turns = [(game.do("auto").said, game.do("round"))[0] for _ in range(3)]
    assert turns[:2] == [f"Ana moves toward Bo, to {band} range." for band in ("long", "medium")]
    assert turns[2].startswith("Ana attacks Bo")


def test_tactics_take_the_nearest_enemy():
    game = fight().do("add Cy side=gang", "damage Bo 1", "range Ana Bo long", "range Ana Cy short")
    assert game.do("auto").said.startswith("Ana attacks Cy")
