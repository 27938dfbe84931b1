"""A fight by keys."""

import pytest

from tracker.encounter import Encounter
from tracker.screens.fight.gm_page import FightPage

FOUR = {
    "rules": "d10",
    "units": [
        {"name": name, "side": side, "op": 4, "identified": True}
        for name, side in [("Ana", "crew"), ("Bo", "raiders"), ("Cy", "crew"), ("Eli", "raiders")]
    ],
}


@pytest.fixture
def desk(play):
    """Ana has shot and missed, and it is Bo's turn."""
    return play(FOUR).press("aab0")


def test_an_attack_with_a_physical_die_is_three_keys(desk):
    desk.press("a", "a")
    assert "HIT 1–4 40%" in desk.bar
    assert "SUPPRESSED 5 10%" in desk.bar
    assert "MISS 6–10 50%" in desk.bar
    assert desk.press("3").unit("Ana")["pools"]["op"] == 1


def test_odds_follow_the_points_spent_and_backspace_takes_them_back(desk):
    desk.press("aa++").wait_for("wounded")
    assert "HIT 1–6 60%" in desk.bar
    assert "HIT 1–5 50%" in desk.press("backspace").bar
    before = desk.board
    assert "Bo's turn" in desk.press("escape").bar
    assert desk.board == before


def test_hold_choosing_next_and_undo_are_one_key_each(desk):
    assert desk.press("h").board["chooser"] == "Ana"
    assert "e Eli" in desk.bar
    assert desk.press("e").board["active"] == "Eli"
    assert desk.press("n").board["active"] == "Cy"
    assert desk.press("u").board["active"] == "Eli"
    assert "Undone: Eli holds" in desk.bar
    assert desk.press("U").board["active"] == "Cy"


def test_damage_is_four_keys_and_takes_several_targets_as_one_step(desk):
    assert desk.press("dc3", "enter").unit("Cy")["pools"]["op"] == 1
    desk.press("d,be", "enter", "2", "enter")
    assert [desk.unit(name)["pools"]["op"] for name in ("Bo", "Eli")] == [2, 2]
    desk.press("u")
    assert [desk.unit(name)["pools"]["op"] for name in ("Bo", "Eli")] == [4, 4]


def test_space_rolls_and_dice_auto_stops_asking(desk):
    assert desk.press("aa*").encounter.commands_done == 2
    desk.press("u", "aa ")
    assert "Bo attacks Ana" in desk.text
    desk.command("dice auto").press("N", "ab")
    assert desk.encounter.waiting is None
    assert "auto dice" in desk.text


def test_reopening_goes_on_from_the_very_question(desk, sit):
    desk.press("aa5")
    again = sit(lambda: FightPage(Encounter(desk.encounter.save, interactive=True)))
    assert again.bar == desk.bar
    assert "Rolled 5" in again.text
    assert "suppressed" in again.press("9").unit("Ana")["status"]


def test_a_refusal_gives_its_reason_and_one_key_overrules_it(desk):
    desk.command("Cy: attack Eli roll=2")
    assert "Bo's" in desk.bar
    assert "Press ! to overrule" in desk.bar
    assert desk.press("!").unit("Eli")["pools"]["op"] == 2
    assert "GM's ruling" in desk.text


def test_a_ruling_can_be_begun_by_keys(desk):
    assert desk.press("!ace2").unit("Eli")["pools"]["op"] == 2
    assert desk.board["active"] == "Bo"


def test_the_command_line_completes_remembers_and_foresees(desk):
    desk.press(":att", "tab", "an", "tab", "op=2")
    assert ":attack Ana op=2" in desk.bar
    assert "HIT 1–6 60%" in desk.bar
    desk.press("escape").command("atack Ana")
    assert "Did you mean attack?" in desk.bar
    assert ":atack Ana" in desk.press(":", "up").bar


def test_a_paste_runs_each_line_and_stops_at_a_refusal(desk):
    desk.paste("note one\r\n\r\ndamage Cy 1\nnonsense\nnote never\n")
    assert desk.encounter.commands_done == 3
    assert "line 4" in desk.bar


def test_the_palette_finds_a_command_by_its_help(desk):
    desk.press("ctrl+p", "another name", "enter", "c", "Cyrus", "enter")
    assert desk.unit("Cyrus")["key"] == "c"


def test_a_condition_by_keys_expires_and_comes_back_on_undo(desk):
    desk.press("cc", "dazed", "enter", "-1", "enter", "r", "enter")
    assert "dazed (−1" in desk.text
    assert "dazed" not in desk.press("N").unit("Cy")["status"]
    assert "dazed" in desk.press("u").unit("Cy")["status"]


def test_the_log_is_searched_and_any_line_is_an_undo(desk):
    desk.command("note before the mistake", "damage Cy 4", "note one", "note two")
    desk.press("/", "MISTAKE")
    assert "Note: one" not in desk.text
    assert "Note: one" in desk.press("tab").text
    desk.press("enter")
    assert desk.unit("Cy")["pools"]["op"] == 4
    assert desk.press("U").unit("Cy")["pools"]["op"] == 0


def test_older_log_lines_load_on_scrolling(desk):
    desk.paste("".join(f"note line {n}.\n" for n in range(80)))
    assert "Ana attacks" not in desk.text
    assert "Ana attacks" in desk.press(*["pageup"] * 12).text
    assert "line 79." in desk.press(*["pagedown"] * 12).text


def test_a_world_rule_is_explained_and_changed_on_its_screen(desk):
    assert "back_line" in desk.press("o").text
    desk.press("down", "down", "enter", "s", "down", "down", "enter", "o", "escape")
    assert "theatre: planet → space" in desk.text
    assert "back_line: random → ordered" in desk.text


def test_help_has_the_keys_the_rules_and_the_commands(desk):
    assert "a attack" in desk.press("?").text
    assert "D10 rules" in desk.press("2").text.split("\n")[0]
    assert "surrender" in desk.press("/", "surrender", "enter").text
    assert "Bo's turn" in desk.press("escape").bar


def test_one_key_plays_a_unit_or_a_side(desk):
    desk.press("x")
    while desk.encounter.waiting:  # Ana's player defends and rolls
        desk.press("enter", " ")
    assert "Bo attacks" in desk.text
    assert desk.press("u").board["active"] == "Bo"


def test_one_key_flips_to_the_players_view_where_nothing_can_be_changed(desk):
    desk.command("note secret plan", "add Lurker side=raiders hidden=yes").press("v")
    before = desk.board
    desk.press("nhu", "pageup", "i", "escape")
    assert "as seen by crew" in desk.text
    assert "secret" not in desk.text
    assert "Lurker" not in desk.text
    assert desk.board == before
    assert "Lurker" in desk.press("v").text


def test_the_screen_follows_another_writer_and_drops_a_stale_question(desk):
    desk.press("aa")
    Encounter(desk.encounter.save).do("remove Ana")
    desk.wait_for("changed from elsewhere").press("3")
    assert desk.encounter.commands_done == 2


def test_a_handful_of_d20s_goes_on_one_line_and_one_key_rolls_the_rest(play):
    desk = play("relay-station").command("fire Chief bursts=2 range=20")
    assert "expect" in desk.bar
    desk.press("20 19 18", "*")
    assert desk.encounter.waiting is None
    assert "20, 19, 18" in " ".join(line.event.text for line in desk.encounter.log())


@pytest.mark.parametrize(
    ("keys", "face"), [(["7"], 7), (["17"], 17), (["1", "enter"], 1), (["02"], 2)]
)
def test_a_d20_needs_enter_only_when_another_digit_could_follow(play, keys, face):
    desk = play("relay-station").command("task 10 difficult").press(*keys)
    assert f"Rolled {face}:" in desk.text


def test_an_impossible_face_is_refused_and_the_question_stands(play):
    desk = play("relay-station").command("task 10 difficult").press("25")
    assert "cannot show '25'" in desk.bar
    assert "Rolled 5:" in desk.press("5").text


def test_the_action_picker_filters_and_shows_costs(play):
    desk = play("boarded").press("k", "hatch")
    assert "8 AP" in desk.text
    assert "reload" not in desk.text
    active = desk.board["active"]
    before = desk.unit(active)["pools"]["ap"]
    assert desk.press("ctrl+u", "open hatch", "enter").unit(active)["pools"]["ap"] == before - 8


def test_moving_on_the_map_shows_the_cost_before_it_is_paid(play):
    desk = play("squad")
    mover = desk.board["units"][0]
    desk.press("m", mover["key"], "right")
    assert "AP" in desk.bar
    assert desk.unit(mover["name"]) == mover
    moved = desk.press("enter").unit(mover["name"])
    assert moved["at"] != mover["at"]
    assert moved["pools"]["ap"] < mover["pools"]["ap"]


def test_simulation_runs_beside_the_fight(play):
    desk = play("duel").press("S", "n", "20", "enter").wait_for("20 fights")
    assert "tactics" in desk.press("end").text
    assert desk.press("escape").encounter.commands_done == 0


def test_overruling_a_key_keeps_who_was_acting_and_at_whom(desk):
    assert "Press ! to overrule" in desk.press("a", "e").bar  # Eli is on Bo's side
    assert desk.press("!", "2").unit("Eli")["pools"]["op"] == 2


def test_a_key_that_answers_nothing_says_so(desk):
    assert "% is no answer" in desk.press("a", "%").bar
    assert desk.press("a", "3").unit("Ana")["pools"]["op"] == 1


def test_a_line_of_the_log_can_be_undone_with_those_after_it(desk):
    desk.command("damage Cy 4", "note one").press("/", "cy takes", "delete")
    assert desk.unit("Cy")["pools"]["op"] == 4
    assert "Undone 2 commands, the first of them: Cy takes" in desk.bar


def test_after_a_late_correction_the_later_commands_are_given_again_with_their_dice(desk):
    def latest_lines():
        return [line.event.text for line in desk.encounter.log()][:3]

    desk.command("damage Cy 1").press("aa3").command("roll 20d6")
    before = latest_lines()
    desk.press("uuu").command("roll 7d6", "damage Cy 2")
    assert "Again? (3 left) Cy takes" in desk.press("U").bar
    desk.press("enter", "enter", "enter")
    assert latest_lines() == before
    assert desk.unit("Cy")["pools"]["op"] == 2
    assert "Nothing to redo" in desk.press("U").bar


def test_each_small_die_is_saved_as_it_is_typed(play, sit):
    save = play("warehouse").command("attack Foreman").press("1").encounter.save
    desk = sit(lambda: FightPage(Encounter(save, interactive=True)))
    assert "Type 2d6 1 " in desk.bar
    assert "Type 2d6 1 " not in desk.press("backspace").bar
    assert "attacks Foreman: 2+1" in desk.press("2", "1").text


def test_the_bar_says_when_one_side_is_left(desk):
    assert "can fight on" not in desk.command("damage Bo 99").bar
    assert "only crew can fight on" in desk.command("damage Eli 99").bar
    assert "E report" in desk.bar


@pytest.mark.parametrize("keys", ["159201 25", "15 9 20 1 2 5", "15,9,20,1,2,7\b5"])
def test_a_handful_of_d20s_parts_itself_where_it_can(play, keys):
    desk = play("relay-station").command("fire Chief bursts=2 range=20")
    desk.press(*["backspace" if key == "\b" else key for key in keys], "*")
    assert "15, 9, 20, 1, 2, 5" in " ".join(line.event.text for line in desk.encounter.log())


def test_escape_from_a_dials_question_returns_to_the_roll(desk):
    desk.press("aa+")
    asking = next(dial for dial in desk.app.screen.input.question.dials if dial.asks)
    assert "HIT" not in desk.press(asking.key).bar
    assert "HIT 1–5" in desk.press("escape").bar


@pytest.mark.parametrize("key", ["x", "X"])
def test_auto_goes_on_into_the_next_round(desk, key):
    while not desk.board["round_over"]:
        desk.press("n")
    assert desk.press(key).board["round"] == 2


def test_the_players_view_is_the_partys_though_the_foes_came_first(play):
    units = [{"name": "Rat", "side": "foes"}, {"name": "Ana", "side": "party"}]
    assert "as seen by party" in play({"rules": "ugm", "units": units}).press("v").text


def test_the_gravest_status_is_never_crowded_out(play):
    units = [{"name": f"Captain Mara Voss {n}", "side": "crew", "upp": "CCCCCC"} for n in range(12)]
    desk = play({"rules": "snapshot", "units": units}, (72, 24))
    assert "│9 S0 D0 E12 serious" in desk.command("set crew str=0 dex=0").text.partition("Log")[0]


def test_a_pane_that_comes_back_into_view_is_up_to_date(play):
    desk = play("boarded").press("ctrl+p").press("escape").press("k")
    assert "palette" not in desk.text
    assert "Attack:" not in desk.text
    assert " AP" in desk.text.split("\n")[-7]
    assert "Okoye · crew" in desk.press("escape").press("tab").text
    desk.press("tab").command("rename Okoye Zed").press("tab")
    assert "Zed · crew" in desk.text


def test_the_sheet_page_steps_through_units_and_has_every_notice(play):
    desk = play("relay-station")
    desk.encounter.interactive = False
    while not desk.board["round_over"]:
        desk.press("x")
    zones = len(desk.board["notices"])
    assert 0 < desk.text.count("◆") < zones
    assert desk.press("i").resize(80, 60).text.count("Danger zone") == zones
    assert "Odile · team" in desk.press("right").text


def test_more_faces_than_dice_are_not_taken(play):
    desk = play("relay-station").command("fire Chief shots=2 range=20").press("201918", "enter")
    assert "1 too many" in desk.bar
    assert "Rolled 20, 19:" in desk.press("backspace", "enter").text


def test_op_keep_their_key_when_the_ap_are_gone(desk):
    assert "o add OP" in desk.press("aa+").bar
    assert "+1 AP +2 OP" in desk.press("o+").bar


@pytest.mark.parametrize("sample", ["ambush", "warehouse", "boarded", "relay-station", "barrow"])
def test_one_key_plays_a_fight_to_its_end_and_no_further(play, sample):
    desk = play(sample).press("x")
    for _ in range(60):
        if "Let their side play itself?" in desk.bar:
            desk.press("y")
        if "Nobody is left to fight" in desk.press("XXXXX").bar:
            break
    assert "can fight on" in desk.press("escape").bar
    done = desk.encounter.commands_done
    assert desk.press("XXXXX").encounter.commands_done <= done + 1  # at most, a new round


def test_an_unarmed_traveller_keeps_the_weapon_that_is_picked(play):
    units = [{"name": "Ana", "side": "crew"}, {"name": "Bo", "side": "gang"}]
    desk = play({"rules": "ugm", "units": units}).press("ab")
    assert "Ana, unarmed" in desk.bar
    assert "w Rifle" in desk.press("w", "rif", "enter", "11", "N", "ab").bar


def test_one_new_name_joins_the_party(desk):
    assert desk.press("P", "Dee", "enter").unit("Dee")["side"] == "party"


def test_percentile_dice_are_two_keys(play):
    units = [{"name": "Ana", "side": "crew", "initiative": 9}, {"name": "Bo", "side": "gang"}]
    desk = play({"rules": "uwom", "options": {"mode": "percentile"}, "units": units})
    assert "Type d100" not in desk.press("ab", "05").bar
    assert "Ana attacks Bo" in desk.text
