"""Keys that a GM presses without looking, and what the screen says in mid-command."""

import pytest

from tests.players.phones import DUEL, Phone

TRIO = {
    "rules": "fifth",
    "units": [
        {"name": "Ana", "side": "party", "initiative": 9, "weapons": "Fireball"},
        {"name": "Bat", "side": "foes", "initiative": 5, "hp": 50},
        {"name": "Cur", "side": "foes", "initiative": 1, "hp": 50, "concentration": "Web"},
    ],
}


def test_n_after_a_turn_that_ended_itself_says_whose_turn_it_passed(play):
    desk = play(TRIO).press("n")
    assert "passed" not in desk.bar
    assert "That passed Cur's turn" in desk.press("x", "*", "n").bar
    assert desk.press("u").board["active"] == "Cur"
    assert "passed" not in desk.press("n").bar


def test_the_panes_keep_up_with_a_command_that_still_wants_dice(play):
    desk = play(TRIO).command("damage Bat,Cur 7")
    assert "con save" in desk.bar and desk.text.count("43/50") == 2
    assert "43/50" not in desk.press("escape").text


def test_a_hidden_d10_attacker_surprises_unless_the_gm_says_not(play):
    lurker = {"name": "Lurker", "side": "guards", "hidden": True, "weapon": 5}
    desk = play(DUEL | {"units": [*DUEL["units"], lurker]}).press("a", "l", "a")
    assert "−1 aware" not in desk.bar and "−1 aware" in desk.press("s").bar


def test_a_field_of_a_long_form_is_found_by_its_name(play):
    desk = play(TRIO).press("e", "a")
    assert "/ find" in desk.bar
    assert "dashes" not in desk.press("/", "dash").text
    desk.press("escape", "/", "level", "enter", "5", "/", "sneak", "enter", "2", "enter")
    assert "level 1 → 5" in desk.text and "sneak 0 → 2" in desk.text


def test_the_editor_says_whether_the_players_know_the_plan_even_before_they_come(play):
    desk = play({"rules": "snapshot", "map": "....\n....", "units": []}).press("@")
    assert "shows the whole plan" in desk.press("v").bar
    assert "shows only what it sees" in desk.press("v").bar


def test_auto_says_why_a_unit_stands_still(play):
    units = [
        {"name": "Kesh", "side": "crew", "at": "A1", "upp": "7FF777", "weapon": "Cutlass"},
        {"name": "Rhea", "side": "crew", "at": "B1"},
        {"name": "Foe", "side": "foes", "at": "D1"},
    ]
    desk = play({"rules": "snapshot", "map": "....\n", "units": units}, (160, 48))
    assert (
        "no clear way"
        in desk.command("map edge B1 e door", "set Kesh initiative=30", "!Kesh: auto").text
    )


def test_where_the_order_never_changes_n_goes_straight_into_the_next_round(play):
    desk = play(TRIO).press("n", "n", "n")
    assert (desk.board["round"], desk.board["active"]) == (2, "Ana")
    desk.press("u").command("next")
    assert desk.board["round_over"]


def test_where_it_is_rolled_afresh_n_stops_at_the_end_of_the_round(play):
    desk = play(TRIO | {"options": {"initiative": "each-round"}}).press("n", "n", "n")
    assert "Round 1 is over" in desk.bar


def test_a_live_grenade_pushes_no_unit_out_of_a_full_pane(play):
    desk = play("deck-plan").command("reinforce corsair 3")
    rows = desk.text.count(" AP ")
    desk.command("!act throw-grenade at=C3")
    assert "◆" in desk.bar and "grenade at C3" in desk.bar and desk.text.count(" AP ") >= rows


def test_esc_brings_back_the_usual_panes(play):
    desk = play("deck-plan")
    usual = desk.text
    assert desk.press("tab").text != usual and desk.press("escape").text == usual


@pytest.mark.parametrize("keys", [["x"], ["X", "enter"]])
def test_a_hidden_d10_attacker_surprises_when_it_plays_itself(play, keys):
    lurker = {"name": "Lurker", "side": "guards", "hidden": True, "weapon": 5}
    desk = play(DUEL | {"units": [*DUEL["units"][:2], lurker]}).command("Ana: hold", "Bo: hold")
    desk.press(*keys, "*")
    assert "Lurker surprises" in desk.text


def test_enter_places_a_wound_so_that_the_character_stays_up_if_it_can(play):
    bo = {"name": "Bo", "side": "crew", "upp": "777777", "dex": 1}
    foe = {"name": "Foe", "side": "foes", "weapon": "Club 3D"}
    desk = play({"rules": "ugm", "units": [bo, foe]})
    desk.command("!Foe: attack Bo range=short dm=9 roll=6,6 damage=1,2,6").press("enter")
    assert sum(desk.unit("Bo")["pools"][each] for each in ("str", "dex", "end")) == 6
    assert "unconscious" not in desk.unit("Bo")["status"]


def test_x_asks_before_it_plays_a_seated_players_character(play):
    desk = play(TRIO)
    Phone(desk.encounter, "Ana")
    desk.wait_for("1 seated")
    assert "Ana has a player" in desk.press("x").bar
    assert desk.press("enter").encounter.commands_done == 0
    assert desk.press("x", "y", "*").encounter.commands_done == 1


def test_a_slash_after_a_figure_is_a_range_or_else_finds_a_field(play):
    desk = play(TRIO).press("e", "a", "/", "weapons", "enter", "Gun 1d8 range 40/120")
    desk.press("/level", "enter", "5", "enter")
    ana = desk.encounter.fight.units["u1"]
    assert (ana.carried[0].long_, ana.level_) == (120, 5)


def test_v_asks_what_is_meant_when_it_is_also_the_key_of_one_who_may_be_chosen(play):
    voss = {"name": "Voss", "side": "guards", "hidden": True}
    desk = play(DUEL | {"units": [*DUEL["units"], voss]})
    desk.command("Ana: attack Guard roll=10", "hold")
    assert "Voss" not in desk.press("v", "v").text
    assert desk.press("v", "v", "enter").board["active"] == "Voss"


@pytest.mark.parametrize("face", ["2", "3"])
def test_the_next_key_ends_a_face_that_could_have_gone_on(play, face):
    units = [TRIO["units"][0] | {"weapons": "Mace"}, *TRIO["units"][1:]]
    desk = play(TRIO | {"units": units}).press("a", "b", face, "n")
    assert f"Mace: {face} +4" in desk.text and desk.board["active"] == "Bat"


def test_the_bar_names_under_k_only_what_the_one_who_acts_could_do(play):
    desk = play(TRIO)
    assert "spell's" not in desk.bar
    assert "spell's" in desk.press("n", "n").bar


def test_one_who_cannot_move_is_not_offered_that(play):
    desk = play(TRIO | {"map": "....\n....\n"})
    assert "m move" in desk.bar and "m move" not in desk.command("condition Ana paralyzed").bar


def test_slots_are_typed_in_the_form_as_they_are_said(play):
    desk = play(TRIO).press("e", "a", "/", "counters", "enter", "luck 1, slots 4/3 night", "enter")
    pools = desk.press("enter").board["units"][0]["pools"]
    assert [pools.get(each) for each in ("luck", "1st", "2nd")] == [1, 4, 3]


@pytest.mark.parametrize("typed", ["4/3/2", "1.5"])
def test_a_number_does_not_swallow_its_marks(play, typed):
    desk = play(TRIO).press("#", "a", "luck", "enter", typed, "enter")
    assert "whole number" in desk.bar and typed in desk.bar


def test_a_command_may_be_typed_in_the_map_editor(play):
    desk = play(TRIO | {"map": "....\n....\n"}).press("@", ":", "set Ana at=B2", "enter")
    assert desk.board["units"][0]["at"] == "B2" and "Drawing the map" in desk.bar


def test_nine_units_have_a_row_each_above_a_map(play):
    units = [TRIO["units"][0], {"name": "Rat", "side": "foes", "count": 8}]
    desk = play(TRIO | {"map": "........\n" * 6, "units": units})
    assert desk.text.count("♥10/10") == 9 and "Map" in desk.text


def test_a_fall_that_has_scrolled_out_of_the_log_is_in_the_bar(play):
    rats = {"name": "Rat", "side": "foes", "count": 5, "initiative": 20, "weapons": "Bite 20 sure"}
    party = [{"name": "Ana", "side": "party"}, {"name": "Ox", "side": "party", "hp": 500}]
    desk = play({"rules": "fifth", "units": [*party, rats]}).press("X")
    assert "Ana is dead." in desk.bar and desk.text.count("Ana is dead.") == 1


@pytest.mark.parametrize("rules", ["ugm", "snapshot", "tne", "uwom", "cepheus", "fifth"])
def test_enter_never_aims_at_one_who_is_hidden(play, rules):
    units = [{"name": "Ana", "side": "crew"}, {"name": "Bo", "side": "foes", "hidden": True}]
    desk = play({"rules": rules, "units": units}).press("!", "a", "a")
    assert "b Bo" in desk.bar and "Enter" not in desk.bar


@pytest.mark.parametrize("sample", ["ambush", "relay-station", "barrow", "kiln"])
def test_all_that_is_under_k_fits_the_bar_and_fleeing_is_there(play, sample):
    desk = play(sample).press("k")
    assert "F flee" in desk.bar and "Who flees?" in desk.press("F").bar


def test_a_fields_name_typed_over_a_units_goes_to_that_field(play):
    desk = play(TRIO).press("e", "a", "hp", "enter", "7", "enter")
    assert desk.unit("Ana")["pools"]["hp"] == 7


def test_a_spell_that_would_end_another_says_so_before_its_die(play):
    ana = TRIO["units"][0] | {"weapons": "Spiritual weapon", "concentration": "Bless"}
    desk = play(TRIO | {"units": [ana, *TRIO["units"][1:]]}).press("a", "b")
    assert "Bless ends" in desk.bar and "Type d20" in desk.bar and "advantage" in desk.bar


def test_a_blasts_outline_shows_over_an_aura(play):
    ana = TRIO["units"][0] | {"weapons": "Burning hands, Spirit guardians", "at": "A1"}
    desk = play(TRIO | {"units": [ana, TRIO["units"][1] | {"at": "C1"}], "map": "......\n" * 4})
    assert "●✱" in desk.command("concentrate Spirit guardians").press("a").text
