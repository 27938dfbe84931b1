import pytest

from tests.contract.walking import SAMPLES
from tests.rules.d10.fights import CONCEALED, duel, field, has, span, unit
from tests.support import Game


def play_out(game, tactic="aggressive", rounds=80):
    while len({unit.side for unit in game.fight.units.values() if unit.standing}) > 1:
        assert game.fight.round <= rounds
        game.do("next" if game.fight.round_over else f"auto tactic={tactic}")
    return game


@pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])
@pytest.mark.parametrize("sample", [s for s in SAMPLES if s.rules == "d10"], ids=lambda s: s.id)
def test_samples_are_fought_to_the_end(sample, tactic):
    game = play_out(Game(sample.path.read_text()), tactic)
    assert game.do("round", "auto").said.count("holds") == 1


def test_a_poor_shot_closes_the_range():
    assert span(duel({"weapon": 2}).do("auto"), "Ana", "Bo") == 2


def test_a_unit_searches_for_a_dark_enemy():
    assert "Ana seeks Bo" in duel(bo=CONCEALED).do("round", "round", "round", "auto").said


def test_a_unit_leaves_alone_what_its_side_does_not_know_of():
    assert "Ana holds" in duel(bo={"hidden": True}).do("auto").said
    assert "Ana holds" in duel(bo={"cloaked": True}).do("auto").said


@pytest.mark.parametrize(
    "setting",
    [
        {"range": 12, "offing": 2},
        {"map": field(12, 5, F1="#", F2="#", F3="#", F4="#"), "offing": 3},
    ],
)
def test_enemies_out_of_sight_find_each_other(setting):
    assert "attacks" in " ".join(play_out(duel(CONCEALED, CONCEALED, **setting)).log())


def test_a_cautious_unit_attacks_once_and_keeps_an_ap():
    game = duel().do("Ana: attack Bo roll=10", "hold", "auto cautious")
    has(game, "Ana", ap=1)
    assert game.fight.round_over


@pytest.mark.parametrize(("rounds", "reports"), [(0, False), (3, True)])
def test_a_find_is_transmitted_only_to_allies_that_could_not_attack_without_it(rounds, reports):
    game = duel(bo=CONCEALED, more=[unit("Cy", "crew")]).do(*["round"] * rounds)
    assert ("Ana transmits" in game.do("Ana: recon Bo roll=1", "auto").said) == reports


def test_a_target_in_the_open_is_preferred_to_a_nearer_one_in_cover():
    more, options = [unit("Di", "raiders")], {"terrain_multiplier": True}
    game = duel(bo={"terrain": 50}, more=more, options=options).do("range Ana Bo 2")
    assert "Ana attacks Di" in game.do("auto").said


@pytest.mark.parametrize(("terrain", "deed"), [(100, "moves"), (70, "attacks")])
def test_a_unit_takes_a_middling_shot_rather_than_leave_cover(terrain, deed):
    game = duel({"weapon": 3, "terrain": terrain}, options={"terrain_multiplier": True})
    assert f"Ana {deed}" in game.do("auto").said
