"""The map by keys and mouse, at 80 by 24."""

import pytest

from tests.kit.armoury import scenario
from tests.maps.decks import DECK, deck, on_squares
from tests.space.test_vtt import PLAN, vtt
from tests.support import saved
from tracker.encounter import Encounter
from tracker.screens.fight.watch import WatchPage

_ARROWS = {"<": "left", ">": "right", "^": "up", "v": "down", ";": "enter"}


def draw(desk, strokes):
    return desk.press(*(_ARROWS.get(key, key) for key in strokes.replace(" ", "")))


def test_five_rooms_and_their_doors_take_under_100_keys(play):
    desk = play(scenario("snapshot"))
    draw(desk, "@; r>>>vv; > r>>>^^; > r>>>vv; v r<<<<<<<<<<<; v r>>>>>vv;")
    draw(desk, "^^ d^ ^ d^ <<< i^ >>>>>>> h^").press("escape")
    assert desk.pressed < 100
    assert [line[:25] for line in desk.encounter.fight.map.splitlines()[5:11]] == [
        "|. . . .|. . . .|. . . .|",
        "+-+-+I+-+-+D+-+-+-+H+-+-+",
        "|. . . . . . . . . . . .|",
        "+-+-+-+-+-+D+-+-+-+-+-+-+",
        "|. . . . . .|. . . . . . ",
        "+ + + + + + + + + + + + +",
    ]


def test_walls_ground_units_undo_and_size(play):
    desk = draw(play(deck("snapshot")), "@ <<^ wv>>; xv; ^ #; u ~; pb f< s").press("10 4", "enter")
    assert desk.encounter.fight.map.splitlines()[1:3] == [
        "|. . ~|. . .|. . .|. ",
        "+-+-+ + + + + + + + +",
    ]
    assert (desk.unit("Bo")["at"], desk.unit("Bo")["facing"]) == ("C1", "w")
    assert "Drawing the map" in desk.bar


def test_the_mouse_draws_rooms_walls_and_doors_and_drags_units(play):
    desk = play(scenario("ugm")).press("@", "4 3", "enter")
    left, top = desk.find("a ", after="Map")

    def at(x, y):
        return left + int(4 * x), top + int(2 * y)

    desk.drag(at(1, 1), at(2, 2)).drag(at(0.5, 1)).drag(at(2, 0.5), at(3, 0.5)).drag(
        at(0, 0), at(2, 1)
    )
    assert desk.encounter.fight.map.splitlines()[2:4] == ["+ +-+-+-+", " .D. .|. "]
    assert desk.unit("Ana")["at"] == "C2"


def test_hexes_are_painted_in_the_same_editor(play):
    desk = draw(play(scenario("d10")).press("@", "5 3", "enter"), "> #v; > 7;")
    assert desk.encounter.fight.map.splitlines()[:2] == [". # . . .", " . # 7 . ."]
    assert "r room" not in desk.bar


@on_squares
def test_a_door_is_one_key_and_a_move_is_a_key_the_cursor_and_enter(play, rules):
    desk = play(deck(rules, ("C2", "F1", "I1")))
    assert ("O door" in desk.bar, "Order" in desk.text or "Initiative" in desk.text) == (True, True)
    draw(desk, "O m>>")
    assert ("/ ●" in desk.text, "Log" in desk.text or "Wounds" not in desk.text) == (True, True)
    assert draw(desk, ";").unit("Ana")["at"] == "E2"


@pytest.mark.parametrize("side", ["n", "up"])
def test_two_doors_take_two_keys(play, side):
    desk = play(deck("snapshot")).command("map edge C2 n hatch").press("O", side)
    assert ("h" in desk.encounter.fight.map, desk.unit("Ana")["pools"]["ap"]) == (True, 24)


def test_the_cursor_stays_as_the_pace_changes_and_a_second_click_moves(play):
    desk = draw(play(deck("snapshot")), "m<<e")
    assert ("(evading)" in desk.bar, "Enter A2" in desk.bar) == (True, True)
    x, y = desk.find("● ", after="Map")
    x += 4
    assert desk.drag((x, y)).unit("Ana")["at"] == "C2"
    assert desk.drag((x, y)).unit("Ana")["at"] == "B2"


def test_a_watcher_sees_the_room_as_the_door_opens(play, sit):
    desk = play(deck("snapshot"))
    watcher = sit(lambda: WatchPage(Encounter(desk.encounter.save, read_only=True), "crew"))
    assert "Bo" not in watcher.text
    desk.press("O")
    assert (
        "b" + {"n": "↑", "e": "→", "s": "↓", "w": "←"}[desk.unit("Bo")["facing"]]
        in watcher.wait_for("Now in view").text
    )
    desk.press("O")
    assert all(mark in watcher.wait_for("Lost from view").text for mark in ("?b", "░"))


@pytest.mark.parametrize("keys", [("I", "{}", "enter", "enter"), ("@", "{}", "enter")])
def test_a_vtt_file_is_loaded_and_kept(play, tmp_path, keys):
    (path := tmp_path / "deck.dd2vtt").write_text(vtt())
    desk = play(scenario("tne")).press(*(key.format(path) for key in keys), "escape")
    desk.press("Km", "Skiff", "enter")
    assert desk.encounter.fight.map == PLAN == desk.encounter.library.scenery("skiff")["map"]


def test_a_large_map_pans_to_the_cursor(play):
    desk = play(deck("tne", drawing=DECK)).command("map size 120 110", "set Ana at=DP110")
    assert all(part in desk.press("m").text for part in ("110", "DP", "more ←↑"))


def test_a_blade_is_offered_to_be_hurled_at_one_out_of_reach(play):
    desk = play(deck("snapshot", ("A1", "C3", "I1"))).command("Ana: draw Sabre").press("a", "b")
    assert "Bo is out of reach. Hurl the Sabre, for 6 AP?" in desk.bar
    assert "Ana's turn" in desk.press("enter", "escape").bar
    assert "hurl 6 AP" in desk.press("a", "b", "h").bar


@on_squares
def test_with_no_foe_in_sight_a_blast_is_not_aimed_at_its_thrower(play, rules):
    desk = play(deck(rules, ("A1", "E2", "I1"))).command("Ana: draw Bomb").press("a")
    assert "It would catch nobody." in desk.bar


def test_a_blast_that_w_brings_up_shows_whom_it_would_catch(play):
    desk = play(deck("ugm", ("A1", "C3", "I1"))).command("add Pal side=crew at=C2")
    assert (
        "It would catch Pal (own side!), and Bo." in desk.press("a", "b", "w", *"bo", "enter").bar
    )


def test_a_count_that_was_typed_stays_when_its_side_is_changed(play):
    desk = play("warehouse").press("+", *"guard", "enter", "4", "h", "enter")
    assert sum(each.hidden for each in desk.encounter.fight.units.values()) >= 4


def test_the_mode_of_an_attack_leaves_enough_to_turn(play):
    desk = play(deck("snapshot", ("C2", "A2", "I1"))).command("set Ana ap=9")
    assert "snap 4 AP +2 to turn" in desk.press("a", "b").bar


def test_a_grenade_shows_under_a_mark_of_where_somebody_was_last_seen(sit):
    wide = "".join(f"{line[:3]}{line[1:3] * 20}{line[3:]}\n" for line in DECK.splitlines())
    fight = saved(deck("snapshot", ("W2", "Y2", "AC1"), drawing=wide))
    for line in "Ana: open", "Ana: act throw-grenade at=Y2", "Ana: close":
        fight.do(line)
    desk = sit(lambda: WatchPage(Encounter(fight.save, read_only=True), "crew"))
    assert "b✱" in desk.text


def test_one_tab_shows_a_whole_deck_with_the_units_beside_it(play):
    desk = play("deck-plan").press("tab")
    assert all(each in desk.text for each in ("│ 1 ", "│ 7 ", " R ", "Tamsin", "Wounds"))
    assert "Kaeg takes 1" in desk.command("damage Kaeg 1 on=STR").bar


def test_a_square_may_be_typed_under_the_cursor(play):
    assert play(deck("ugm")).press("m", *"B3A1", "enter").unit("Ana")["at"] == "A1"


def test_the_attack_key_throws_a_grenade_by_the_chart(play):
    desk = play(deck("snapshot", ("A1", "C3", "I1"))).command('set Ana weapons="Pistol, Grenade"')
    desk.press("a", "w", "gren", "enter", "enter")
    assert desk.encounter.board().to_json()["notices"] == ["Ana's grenade at C3"]
    assert desk.unit("Ana")["held"] == "Pistol"


def test_a_draw_from_the_list_of_acts_changes_the_weapon(play):
    desk = play(deck("snapshot")).press("k", "draw", "enter", "s")
    assert desk.unit("Ana")["held"] == "Sabre"


def test_a_square_may_be_typed_while_drawing(play):
    desk = play(deck("snapshot")).press("@", *"B3#", "enter")
    assert desk.encounter.board().map.cell((1, 2)).ground == "obstacle"


def test_the_map_turns_to_a_grenades_victim(play):
    units = [
        {"name": "Ana", "side": "crew", "at": "A1", "upp": "7FF777"},
        {"name": "Bo", "side": "foes", "at": "A12", "upp": "777777"},
    ]
    desk = play({"rules": "snapshot", "map": "....\n" * 12, "units": units})
    desk.command("!Ana: act throw-grenade at=A11").press("up")
    assert "│12 " not in desk.text
    assert "Damage to Bo" in desk.command("round").bar and "│12 " in desk.text
