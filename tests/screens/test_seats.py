"""The GM's app with players seated, and a player's own terminal."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.kit.armoury import scenario
from tests.players.phones import DUEL, Phone, gm_of
from tests.support import shell
from tests.web.serving import Client, next_page
from tracker.encounter import Encounter
from tracker.encounter.seats import Seats
from tracker.players.taps import CANNOT
from tracker.screens.fight.gm_page import FightPage
from tracker.screens.fight.seat_page import SeatPage


@pytest.fixture
def join(sit):
    def join(gm, *names):
        own = Encounter(gm.saves.find(gm.name), interactive=True)
        return sit(lambda: SeatPage(own, [u for u in own.fight.units.values() if u.name in names]))

    return join


def test_a_players_question_takes_no_key_until_the_gm_steps_in(play):
    desk = play(DUEL)
    ana = Phone(desk.encounter, "Ana").play("attack")
    desk.wait_for("Waiting for Ana's player").press("g")
    assert [*ana.choices] == ["Guard"]
    desk.press("enter", "g")
    assert ana.waiting["roll"]
    ana.play("", "add OP")
    desk.wait_for("+1 OP").press("0")
    assert desk.unit("Ana")["pools"]["op"] == 2
    assert "changed from elsewhere" not in desk.text


def test_that_a_player_finished_a_command_is_no_alarm(play):
    desk = play(DUEL)
    ana = Phone(desk.encounter, "Ana").play("attack", "Guard")
    desk.wait_for("Waiting for Ana's player")
    ana.play("", "1")
    assert "elsewhere" not in desk.wait_for("Rolled 1: hit").text


def test_the_app_opens_on_a_players_question_and_esc_drops_it(sit):
    gm = gm_of(DUEL)
    ana = Phone(gm, "Ana").play("attack", "Guard")
    gm.refresh()
    desk = sit(lambda: FightPage(gm))
    assert "waiting for Ana" in desk.text
    desk.press("escape")
    assert "attack" in ana.verbs


def test_a_ruling_in_a_players_command_comes_to_the_gm(play):
    units = [
        {"name": "Ana", "side": "crew", "weapon": "pistol", "place": 1},
        {"name": "Thug", "side": "gang"},
    ]
    desk = play({"rules": "tne", "units": units})
    ana = Phone(desk.encounter, "Ana").play("attack", "Thug")
    assert ana.page["fight"]["status"] == "Waiting for the GM"
    desk.wait_for("How many metres").press("10", "enter")
    assert ana.seat["question"]["kind"] == "roll"


def test_accepting_consulting_and_taking_back_need_no_server(play):
    desk = play(DUEL)
    Seats(desk.encounter).ask_for("a phone", desk.encounter.fight.units["u2"])
    desk.wait_for("Y seats a player as Bo").press("Y")
    assert "1 seated" in desk.text
    desk.press("&", "s", "c")
    assert "not being served" in desk.text and "your units ask you" in desk.text
    desk.press("t", "b", "escape")
    assert "seated" not in desk.text
    assert Seats(desk.encounter).seating.consulted


def test_the_link_and_its_code_fit_and_go_on_to_the_next_fight(play):
    desk = play(DUEL)
    link = re.search(r"http://127.0.0.1:\d+/([\w-]{22})/", desk.press("&", "enter").text)
    assert sum("█" in line or "▀" in line for line in desk.text.split("\n")) == 15
    desk.press("escape", "G", "empty", "enter", "x")
    room = desk.app.screen.server.room
    assert (room.encounter.name, room.side_for(link[1])) == ("Fight 2", "crew")
    assert link[0] not in desk.press("&", "L", "y").text
    assert room.side_for(link[1]) is None
    assert "not being served" in desk.press("x").text
    assert room.closed


def test_a_terminal_plays_its_unit_and_has_none_of_the_gms_keys(join):
    gm = gm_of(DUEL)
    gm.do("add Lurker side=guards hidden=yes")
    desk = join(gm, "Ana")
    for key in "dHuUxXNn!vVeAK@GoS?/&Y":
        desk.press(key)
    desk.paste("damage Guard 9\nundo\n")
    assert not gm.refresh()
    desk.press("a")
    assert "Guard" in desk.bar and "Lurker" not in desk.text
    desk.press("l", "g", "o", "-", "p", "m", "0")
    gm.refresh()
    assert "5° +1 OP −1 def AP −1 aware = 4. Rolled 10" in "".join(e.text for _, e in gm.log())
    gm.do("Guard: attack Ana")
    desk.wait_for("Spend a point").press("escape")
    assert "Only the GM can take this back." in desk.text
    Seats(gm).take_back(Seats(gm).taken[0])
    desk.wait_for("no longer yours")


@pytest.mark.parametrize("units", ["An", "a", "Ana, Guard", "Nobody", ""])
def test_join_takes_whole_names_of_one_side_and_gives_no_other_away(units):
    gm_of(DUEL)
    said = shell("join", "fight", "--as", units, status=1).stderr
    assert said == f"Cannot join 'fight' as '{units}'. Give whole names, all of one side.\n"


def test_a_seated_players_side_does_not_play_itself_unasked(play):
    desk = play(scenario("ugm"))
    Phone(desk.encounter, "Ana")
    assert "Ana's turn" in desk.bar
    assert "Let their side play itself?" in desk.press("X").bar


def test_a_glance_at_the_enemys_view_does_not_make_them_the_players(play):
    desk = play("warehouse").press("V", "s", "v")
    players = desk.encounter.fight.players
    assert players != "smugglers"
    assert players in desk.press("=").bar and "smugglers" not in desk.bar


def test_the_gm_is_told_that_a_hidden_units_turn_calls_the_next_player(play):
    units = [
        {"name": "Lurker", "side": "foes", "initiative": 20, "hidden": True},
        {"name": "Ana", "side": "party", "initiative": 10},
    ]
    desk = play({"rules": "fifth", "units": units})
    assert "> reveal" in desk.bar and "already called" not in desk.bar
    Phone(desk.encounter, "Ana")
    desk.wait_for("unseen, so Ana's player is already called").press(">", "l")
    assert "Lurker's turn" in desk.bar and "already called" not in desk.bar


def test_narration_leaves_a_players_roll_waiting(play):
    desk = play(DUEL)
    ana = Phone(desk.encounter, "Ana").play("attack", "Guard")
    desk.wait_for("Waiting for Ana's player").press('"', "escape", '"', "It rains.", "enter")
    assert ("It rains." in str(ana.page), ana.waiting["roll"]["sides"]) == (True, 10)
    assert "Rolled 1: hit" in str(ana.play("", "1").page)


def test_the_gm_is_told_when_the_players_think_the_round_is_over(play):
    desk = play(scenario("uwom")).command("set foes hidden=yes")
    Phone(desk.encounter, "Ana")
    assert "the players read that the round is over" in desk.press("n").bar


def test_the_players_page_gives_them_the_gms_numbers(play):
    guards = {"name": "Guard", "side": "foes", "hidden": True, "count": 2}
    desk = play({"rules": "ugm", "units": [{"name": "Ana", "side": "crew"}, guards]})
    assert "Guard 2 as Guard" in desk.command("set Guard 2 hidden=no").text
    assert "r use my numbers" in desk.press("&", "s").text
    assert "r use my numbers" not in desk.press("r").text
    assert [each.name for each in desk.encounter.board("crew").units.values()] == ["Ana", "Guard 2"]


def test_the_gm_is_told_what_a_player_could_not_be(play):
    units = [
        {"name": "Ana", "side": "crew", "at": "A1", "initiative": 9},
        {"name": "Lurker", "side": "foes", "at": "B1", "hidden": True, "initiative": 1},
    ]
    desk = play({"rules": "fifth", "map": "....\n....\n", "units": units})
    link = re.search(r"http://127.0.0.1:\d+/[\w-]{22}/", desk.press("&", "enter").text)[0]
    desk.press("escape")
    client = Client(link)

    def meanwhile(work):
        """The server shares the app's loop, which runs only while the desk does."""
        with ThreadPoolExecutor() as threads:
            result = threads.submit(work)
            while not result.done():
                desk.settle()
        return result.result()

    def stamp():
        with client.request("events") as stream:
            return next_page(stream)["seat"]["stamp"]

    def tap(**what):
        return meanwhile(lambda: client.post("tap", stamp=stamp(), **what))

    meanwhile(lambda: client.post("seat", unit="a"))
    desk.wait_for("Y seats").press("Y")
    tap(does="begin", value="move", unit="a")
    assert tap(does="answer", value="B1") == {"refused": CANNOT}
    assert "Lurker is at B1" in desk.wait_for("A player was sent to you").bar


def test_the_gm_who_rolls_all_of_a_players_dice_rolls_their_own_too(play):
    units = [
        {"name": "Ana", "side": "crew", "initiative": 9, "weapons": "Dart 1d4 bonus 30"},
        {"name": "Mage", "side": "foes", "initiative": 1, "hp": 50, "concentration": "Web"},
    ]
    desk = play({"rules": "fifth", "units": units})
    Phone(desk.encounter, "Ana")
    assert "Damage to Mage" in desk.wait_for("1 seated").press("a", "m", "9").bar
    assert "con save" in desk.press("*").text and not desk.encounter.waiting


def test_the_players_view_keeps_up_with_their_phones_and_esc_leaves_it(play):
    desk = play(DUEL)
    page, ana = desk.app.screen, Phone(desk.encounter, "Ana")
    assert "as seen by" in desk.press("v").text
    ana.play("hold")
    page.encounter.refresh()  # as the page below does, when its server hears first
    assert "Ana holds" in desk.wait_for("✓").text
    assert "as seen by" not in desk.press("escape").text
