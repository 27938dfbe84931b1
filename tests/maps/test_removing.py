"""Taking the map out of a fight."""

import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES
from tests.kit.armoury import MISS, scenario
from tests.maps.decks import aboard, deck, known, on_squares
from tests.support import Game, everything_seen


@on_squares
def test_the_fight_goes_on_without_its_walls(rules):
    game = aboard(rules).do("map remove")
    assert (game.board().map, known(game)) == (None, dict.fromkeys(["Ana", "Bo", "Cy"]))
    assert game.do(f"attack Bo roll={MISS[rules]}").last["outcome"] == "miss"
    assert "has no map" in game.refusal("map remove")


def test_in_d10_a_melee_lasts_and_the_rest_are_at_the_starting_range():
    terms = scenario("d10", map=". . . . . . .\n . . . . . . .\n")
    for unit, at in zip(terms["units"], ("A1", "A1", "G2"), strict=True):
        unit["at"] = at
    choices = Game(terms).do("map remove").question("Ana: attack").choices
    assert {each.label: each.detail for each in choices} == {"Bo": "range 0", "Cy": "range 3"}


def test_a_live_grenade_then_asks_whom_it_catches():
    game = aboard("snapshot").do("act throw-grenade at=A1", "map remove")
    everything_seen(game, "foes")
    assert "Whom does it catch?" in game.question("round").prompt


@pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)
def test_any_fight_under_way_can_lose_its_map_and_get_another(sample):
    game = Game(sample.path.read_text())
    game.do(*["map new 12 8"] * (not game.fight.map))
    for edit in "map remove", "map new 9 9", "round":
        for _ in range(4):
            game.do("next" if game.fight.round_over or game.json()["chooser"] else "auto")
        game.do(edit)
        for side in game.fight.sides:
            everything_seen(game, side)


def test_the_editor_removes_it_and_undo_brings_it_back(play):
    desk = play(deck("snapshot")).press("@")
    assert "X remove map" in desk.bar
    assert "Drawing the map" not in desk.press("X").bar
    assert desk.encounter.fight.map == ""
    assert desk.press("u").unit("Bo")["at"] == "E2"
