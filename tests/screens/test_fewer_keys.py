"""The commonest jobs, counted in keys."""

from tests.support import Game
from tracker.files.shipped import find_sample
from tracker.screens.home import HomePage


def test_a_task_is_six_keys_with_its_dice(play):
    desk = play("warehouse").press("t", "o", "m", "d", "3", "4")
    assert (desk.pressed, desk.encounter.waiting) == (6, None)
    assert "3+4 +3 Medical −2 difficult +1 (EDU 12) = 9" in desk.text


def test_a_tne_task_is_asked_as_the_others_are(play):
    desk = play("relay-station").press("t", "enter")
    assert "a agl" in desk.bar
    desk.press("a", "a", "1", "2")
    assert (desk.pressed, desk.encounter.waiting) == (6, None)
    assert "average task: agl" in desk.text
    assert "str+3 " in desk.press("t", "enter", "/", "str+3", "enter", "enter").bar


def test_a_tasks_stat_can_be_changed_and_is_then_remembered(play):
    desk = play("warehouse").press("t", "o", "m", "/", "d", "enter", "1", "1")
    assert "Medical/DEX" in desk.press("t", "o", "m").bar
    assert "which stat" in desk.press("escape", "t", "o", "/", "Juggling", "enter").bar


def test_the_fire_mode_is_remembered_and_steps_down(play):
    desk = play("relay-station").press("a", "enter", "b", "b", "b", "B")
    assert "2 bursts" in desk.bar
    desk.press("*").command("round")
    assert "2 bursts" in desk.press("a", "enter").bar
    assert "5 shots" in desk.press("S").bar
    assert "aimed" in desk.press("escape").command("!Imre: aim", "round").press("a", "enter").bar


def test_snapshot_offers_what_the_moment_calls_for_first():
    game = Game(find_sample("boarding").path.read_text())

    def offered():
        return [each.value for each in game.question("act").choices]

    assert offered()[0] in ("drop", "throw-grenade")
    assert offered().index("stand") > 20
    game.do("act drop")
    assert offered()[0] == "stand"


def test_a_party_against_four_guards_is_nine_keys_and_the_names(sit):
    names = "Ana,Bo,Cy"
    desk = sit(HomePage).press("n", "enter", "P", names, "enter", "+", "g", "enter", "4", "enter")
    assert desk.pressed - len(names) == 9
    assert [each["side"] for each in desk.board["units"]] == ["party"] * 3 + ["foes"] * 4


def test_a_die_twelve_commands_back_is_six_keys(play):
    desk = play("warehouse").command("attack Thug 1 roll=6,6 damage=1,1 blood=1")
    desk.command(*["Doc: task Medical/EDU/0 roll=3,3"] * 12)
    before = desk.pressed
    desk.press("z", "n", "66", "enter")
    assert "Thug 1: STR" in desk.text
    assert "now unconscious" in desk.text
    desk.press("enter")
    assert desk.pressed - before == 6
    assert (desk.unit("Thug 1")["pools"]["str"], desk.encounter.commands_done) == (0, 13)


def _drake(play):
    units = [
        {"template": "ember drake", "side": "foes", "initiative": 20},
        *({"name": name, "side": "party", "hp": 40, "initiative": 1} for name in ("Ana", "Bo")),
    ]
    return play({"rules": "fifth", "units": units})


def test_a_blast_that_was_not_in_hand_can_still_catch_several(play):
    desk = _drake(play).press("a", "a", "w")
    assert "dc 12" in desk.text
    desk.press("cind", "enter", ",", "a", "b", "enter", "2", "enter", "3", "1111")
    assert [desk.unit(name)["pools"]["hp"] for name in ("Ana", "Bo")] == [36, 36]


def test_the_start_of_a_games_condition_is_that_condition(play):
    desk = _drake(play).press("c", "a", "paral", "enter", "enter")
    assert "Ana is paralyzed" in desk.text


def test_next_does_not_start_a_fight_with_nobody_in_it(play):
    desk = play({"rules": "d10"}).press("n")
    assert "There is nobody here yet." in desk.text
    assert desk.encounter.fight.round == 1


def test_a_save_asks_for_its_damage_before_any_die(play):
    desk = _drake(play).press("t", "a", "d", "14", "enter", "2d6", "enter", "3", "45")
    assert desk.unit("Ana")["pools"]["hp"] == 31
    desk.press("t", "b", "d", "14", "enter", "enter", "3")
    assert (desk.encounter.waiting, desk.unit("Bo")["pools"]["hp"]) == (None, 40)


def test_more_ap_a_round_holds_at_once_if_nobody_has_acted(sit):
    desk = sit(HomePage).press("n", "enter", "P", "Ana, Bo", "enter")
    assert desk.command("option ap_per_round 3").unit("Ana")["pools"]["ap"] == 3


def test_a_corrected_save_shows_the_ap_that_it_unlocks(play):
    desk = play("ambush").press("a", "a", "1", "5", "8")
    assert "locked AP 2 → 0" in desk.press("z", "a", "1", "enter").text
