"""Snapshot on a deck plan. Ana has 32 AP."""

import pytest

from tests.maps.decks import aboard
from tests.support import Game
from tracker.engine.errors import Refusal
from tracker.engine.order import Order

HALL = ("." * 9 + "\n") * 7


def in_the_hall(**ana):
    return aboard("snapshot", ("E4", "I1", "I7"), drawing=HALL, ana=ana)


def spent(game):
    return 32 - game.pools("Ana")["ap"]


@pytest.mark.parametrize(
    ("move", "ap", "facing"),
    [
        ("F4", 1, "e"),
        ("G2", 1, "e"),
        ("H4", 2, "e"),
        ("E3", 2, "e"),
        ("D4", 2, "e"),
        ("A4", 4, "w"),
        ("run I4", 2, "e"),
        ("run D4", 4, "w"),
        ("G4 sneak", 3, "e"),
        ("crawl C4", 3, "e"),
        ("zero-g-leap C4", 5, "e"),
    ],
)
def test_a_move_takes_the_cheapest_way_with_its_turns(move, ap, facing):
    game = in_the_hall().do(f"move {move}")
    assert (spent(game), game.unit("Ana")["facing"]) == (ap, facing)


def test_the_log_shows_the_sum_and_one_too_dear_is_refused():
    assert (
        "for 4 AP: 2 for 6 m forward, 2 for 2 turns. 28 left." in in_the_hall().do("move A4").said
    )
    assert "costs 4 AP, and Ana has 3 left" in in_the_hall(ap=3).refusal("move A4")


def test_the_cursor_has_the_route_its_cost_and_the_reach():
    pointing = in_the_hall(ap=1).question(Order("move", guided=True)).pointing
    assert (pointing.trace((6, 3)), pointing.preview((6, 3))) == (
        [(5, 3), (6, 3)],
        "1 AP: 1 for 3 m forward. It ends facing east.",
    )
    assert [pointing.reach((x, 3)) for x in range(3, 8)] == [False, True, True, True, False]


@pytest.mark.parametrize(
    ("kind", "bulky", "opening", "passing"),
    [("door", True, 2, 1), ("iris", False, 4, 1), ("iris", True, 4, 2), ("hatch", True, 8, 3)],
)
def test_doors_cost_the_charts_ap(kind, bulky, opening, passing):
    game = aboard("snapshot", ana={"bulky": bulky}).do(f"map edge C2 D2 {kind}", f"act open-{kind}")
    assert spent(game) == opening
    assert spent(game.do("move D2", "close C2")) == 2 * opening + 1 + passing


@pytest.mark.parametrize(("facing", "turns"), [("e", 0), ("n", 1), ("w", 2)])
def test_an_attack_pays_to_face_its_target(facing, turns):
    game = in_the_hall(facing=facing).do("set Bo at=H4", "attack Bo snap roll=1,1")
    assert (spent(game), game.unit("Ana")["facing"]) == (4 + turns, "e")


def test_a_unit_faces_the_nearest_enemy_in_sight_until_the_fight_begins():
    game = in_the_hall(facing="none")
    assert [game.do(f"set Bo at={at}").unit("Ana")["facing"] for at in ("E3", "C4")] == ["n", "w"]
    assert game.do("act signal", "set Bo at=E5").unit("Ana")["facing"] == "w"
    assert spent(game.do("act turn facing=e")) == 3


def test_a_grenade_marks_its_square_and_catches_the_unshielded_without_asking():
    game = aboard("snapshot", ("C2", "E1", "G2"), options={"grenade": "30D"})
    game.do("set Ana weapons=Pistol", "open")
    assert "no line of fire" in game.refusal("act throw-grenade at=G2")
    game.do("act throw-grenade at=E2", "close")
    assert (game.json()["notices"], game.board().map.cell((4, 1)).danger) == (
        ["Ana's grenade at E2"],
        True,
    )
    assert "catches Bo." in game.do(Order("round", answers={"damage": ["*"]})).said
    assert ["dead" in game.status(name) for name in ("Ana", "Bo", "Cy")] == [False, True, False]


def test_a_toss_is_close_by():
    assert "cannot reach I1" in in_the_hall(at="A1").do("set Ana at=A1").refusal(
        "act toss-grenade at=I1"
    )


def test_leaps_dives_and_pushes_move_somebody():
    game = aboard("snapshot", ("G3", "A1", "A2"))
    assert "nothing to stand on" in game.refusal("move H3")
    assert game.do("act standing-leap to=I3").unit("Ana")["at"] == "I3"
    assert "not within a clear 2 m" in game.refusal("act dive to=I1")
    game.do("set Bo at=I2", "act push-to-cover to=I1 roll=1", "act dive to=I2")
    assert (game.unit("Bo")["at"], game.unit("Ana")["at"], spent(game)) == ("I1", "I2", 32)


@pytest.mark.parametrize(("at", "facing"), [("C2", "e"), ("A1", "e"), ("D2", "w"), ("F2", "e")])
def test_with_no_enemy_in_sight_a_unit_faces_the_nearest_shut_door(at, facing):
    game = aboard("snapshot", (at, "G1", "I1"), ana={"facing": "none"})
    assert game.unit("Ana")["facing"] == facing


def test_a_door_is_seen_to_close_though_nobody_is_seen_closing_it():
    game = aboard("snapshot", ("C1", "D2", "I1"))
    game.do("set Bo hidden=yes", "!Bo: open", "!Bo: close")
    assert "Bo" not in str(game.log("crew"))
    assert [each for each in game.log("crew") if "door" in each] == [
        "The door west of D2 opens.",
        "The door west of D2 closes.",
    ]


def grenadier(spares, places=("A1", "B3", "I1")):
    return aboard("snapshot", places).do(f'set Ana weapons="Pistol, Grenade spares {spares}"')


def test_grenades_are_counted_down_and_the_lack_comes_before_the_aim():
    game = grenadier(1).do("act throw-grenade at=C1")
    assert "Ana has 1 grenade left." in game.said
    assert "Ana has no grenade left." in game.do("act throw-grenade at=C3").said
    assert game.json()["notices"] == ["grenades at C1 and C3"]
    order = Order("act", arguments={"name": "throw-grenade"}, guided=True)
    with pytest.raises(Refusal, match="no grenade left"):
        game.question(order)


def test_a_grenades_cursor_starts_between_two_foes_with_no_friend_near():
    game = grenadier(1, ("A2", "B2", "F2")).do("map edge C2 D2 none")
    order = Order("act", arguments={"name": "throw-grenade"}, guided=True)
    assert game.question(order).pointing.start == (3, 1)


def test_a_bursts_second_shot_has_no_penalty_for_one_whom_the_first_has_felled():
    game = aboard("snapshot", ("A1", "C1", "I1"), gun={"magazine": 30})
    game.do("set Bo stealth=sneaking", "set Bo str=1")
    game.do("Ana: attack Bo snap-burst dm=2 roll=6,6,4,4 damage=1,1 on=STR")
    first, second = (line for line in game.said.splitlines() if "Ana attacks" in line)
    assert ("sneaking" in first, "sneaking" in second) == (True, False)


def test_an_opening_with_nothing_to_open_is_refused():
    game = aboard("snapshot")
    assert "no shut iris" in game.refusal("act open-iris")
    assert "no shut door" in game.do("act open-door").refusal("act open-door")


@pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])
def test_auto_gets_clear_of_a_live_grenade_and_stays_clear(tactic):
    game = aboard("snapshot", ("A1", "H1", "I2"), drawing="............\n" * 2)
    game.do("set Bo weapons=Knife", "remove Cy", "act throw-grenade at=G1", "next")
    assert "catches nobody" in game.do(f"auto tactic={tactic}").said


def test_the_cursor_warns_of_a_live_grenades_blast():
    game = aboard("snapshot", ("A1", "I1", "I2"), drawing=".........\n" * 2)
    preview = (
        game.do("act toss-grenade at=E1").question(Order("move", guided=True)).pointing.preview
    )
    assert preview((1, 0)).endswith("It ends facing east.")
    assert ["blast" in preview((column, 0)) for column in (1, 2)] == [False, True]


def test_breaking_a_door_names_the_command_that_opens_it():
    game = aboard("snapshot").do(Order("act", arguments={"name": "break-door"}, guided=True))
    assert "d" in game.do(game.said.partition("If so: ")[2]).fight.map


def test_the_bar_says_when_one_wakes_under_another():
    game = aboard("snapshot").do("set Bo str=0", "set Cy at=E2", "wake Bo roll=1 extra=1")
    assert game.json()["reminders"] == ["Bo has woken under Cy. Move one of them."]


def test_whoever_a_live_grenade_would_catch_is_marked_as_the_doors_are():
    def marked():
        board = game.board()
        return [e.name for e in board.units.values() if "in blast" in str(board.row(e.id).badges)]

    game = aboard("snapshot").do("open", "act throw-grenade at=E2")
    assert marked() == ["Ana", "Bo"]
    game.do("close")
    assert marked() == ["Bo"]


def test_with_no_room_beside_the_foe_a_swordsman_comes_up_behind_its_friend():
    units = [
        {"name": "Kesh", "side": "crew", "at": "A1", "upp": "7FF777", "weapon": "Cutlass"},
        {"name": "Rhea", "side": "crew", "at": "F1"},
        {"name": "Foe", "side": "foes", "at": "G1"},
    ]
    game = Game({"rules": "snapshot", "map": ".......\n", "units": units}).do("!Kesh: auto")
    assert game.unit("Kesh")["at"] == "E1"


def test_a_grenades_cursor_starts_clear_of_friends_and_on_the_most_foes():
    places = {"Ana": "A1", "Cy": "E1", "Foe 1": "G1", "Foe 2": "J1"}
    units = [
        {"name": name, "side": "foes" if "Foe" in name else "crew", "at": at}
        for name, at in places.items()
    ]
    game = Game({"rules": "snapshot", "map": "............\n", "units": units})
    order = Order("act", "Ana", {"name": "throw-grenade"}, forced=True, guided=True)
    pointing = game.question(order).pointing
    assert pointing.preview(pointing.start) == "It would catch Foe 1 and Foe 2."


@pytest.mark.parametrize(("gun", "offered"), [("SMG", True), ("Shotgun", False)])
def test_a_burst_is_offered_only_with_an_automatic(gun, offered):
    units = [{"name": "Ana", "side": "crew", "upp": "7FF777", "weapon": gun}]
    units.append({"name": "Bo", "side": "foes"})
    dials = Game({"rules": "snapshot", "units": units}).question("!Ana: attack Bo").dials
    assert ("burst" in [each.label for each in dials]) == offered


def test_a_live_grenade_is_picked_up_and_thrown_back_and_there_is_still_one():
    game = in_the_hall().do("act throw-grenade at=H1", "!Bo: act pick-up roll=1")
    assert game.question(Order("act", "Bo", guided=True, forced=True)).choices[0].value == (
        "throw-grenade"
    )
    game.do("!Bo: act throw-grenade at=E3")
    assert [each.at for each in game.fight.grenades] == ["E3"]
    assert "catches Ana." in game.do("round").said


def test_one_that_is_out_of_reach_is_not():
    game = in_the_hall().do("act throw-grenade at=G1", "!Bo: act pick-up roll=1")
    assert len(game.do("!Bo: act throw-grenade at=E3").fight.grenades) == 2


@pytest.mark.parametrize(
    ("then", "lies"), [("!Bo: act throw-grenade at=E3", "E3"), ("damage Bo 99", "I3")]
)
def test_one_that_is_picked_up_is_carried_until_it_is_thrown_or_its_holder_falls(then, lies):
    game = in_the_hall().do("act throw-grenade at=H1", "!Bo: act pick-up roll=1", "!Bo: move I3")
    assert [each.at for each in game.do(then, "set Bo at=I5").fight.grenades] == [lies]
