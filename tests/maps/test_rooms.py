"""Names written on a deck plan."""

import pytest

from tests.maps.decks import aboard, deck, on_squares
from tests.players.phones import Phone, gm_of
from tests.support import Game
from tracker.engine.errors import Malformed
from tracker.exports.to_library import keep_map

ROOMS = {"a1": "Hold", "G1": "Secret lab"}


@on_squares
def test_a_side_reads_only_the_names_of_squares_that_it_has_seen(rules):
    game = aboard(rules, rooms=ROOMS)
    assert game.board().map.rooms == {(0, 0): "Hold", (6, 0): "Secret lab"}
    assert game.board("crew").map.rooms == {(0, 0): "Hold"}
    assert "Secret lab" in game.do("chart crew").board("crew").map.rooms.values()


def test_a_name_is_changed_and_taken_away_and_goes_with_its_map():
    game = aboard("ugm", rooms=ROOMS).do("map name a1 Cargo bay", "map name G1 none")
    assert game.board().map.rooms == {(0, 0): "Cargo bay"}
    assert not game.do("map size 9 3", "map new 9 3").board().map.rooms


def test_a_name_off_a_map_that_has_shrunk_is_not_shown():
    assert [*aboard("ugm", rooms=ROOMS).do("map size 5 3").board().map.rooms.values()] == ["Hold"]


def test_they_are_kept_in_the_library_and_reach_the_phones():
    gm = gm_of(deck("snapshot", rooms=ROOMS))
    assert Phone(gm, "Ana").page["fight"]["map"]["rooms"] == [[0, 0, "Hold"]]
    keep_map(gm, "skiff")
    other = gm_of({"rules": "snapshot", "units": []}, "other")
    other.do("map load skiff")
    assert len(other.board().map.rooms) == 2


@pytest.mark.parametrize("rooms", [{"bridge": "A1"}, ["Hold"], {"A1": ["Hold"]}])
def test_a_scenarios_mistake_is_refused(rooms):
    with pytest.raises(Malformed):
        Game(deck("ugm", rooms=rooms))


def test_a_name_is_typed_in_the_editor_and_stays_clear_of_units_and_walls(play):
    desk = play(deck("snapshot", ("D1", "A3", "I1")), (160, 48))
    desk.press("@", "D1", "n", "Mess", "enter", "A2", "n", "Forward engineering", "enter", "escape")
    assert "a→ Mess   │" in desk.text and "│Forward en…D" in desk.text


def test_a_plan_stays_known_while_it_is_drawn_before_the_party_comes():
    game = Game({"rules": "snapshot", "units": []}).do("map new 8 3", "map room A1:C3")
    game.do("map name H1 Hold", "chart", "map edge C2 e door", "add Ann side=party at=A1")
    assert game.board().map.charted and [*game.board("party").map.rooms.values()] == ["Hold"]
    assert not game.do("map new 8 3").board().map.charted


def test_a_move_that_only_a_shut_door_bars_says_so():
    units = [
        {"name": "Ana", "side": "crew", "at": "A1", "initiative": 30},
        {"name": "Bo", "side": "foes", "at": "D1"},
    ]
    game = Game({"rules": "fifth", "map": "....\n", "units": units}).do("map edge A1 e door")
    assert "shut door, which O opens" in game.refusal("Ana: move B1")
    assert "past walls" in game.do("map edge A1 e wall").refusal("Ana: move B1")
