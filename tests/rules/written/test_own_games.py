"""A GM's own game in the data folder: finding it, checking it, and outliving it."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest

from tests.contract.walking import steps
from tests.rules.written.games import LEAST, game_with, install
from tests.screens.desk import Desk
from tests.support import Game, saved, shell
from tracker.encounter import Encounter
from tracker.encounter.next_fight import next_fight
from tracker.engine.errors import Refusal
from tracker.engine.running.invariants import faults
from tracker.exports import export
from tracker.files.opening import parse_start
from tracker.files.shipped import find_sample
from tracker.rules import copied_rules, load_rules
from tracker.screens.fight.gm_page import FightPage
from tracker.screens.home import HomePage

DUEL = {"rules": "mine", "units": [{"name": "Ann", "side": "us"}, {"name": "Bo", "side": "them"}]}
HARDER = game_with(actions={"attack": LEAST["actions"]["attack"] | {"needs": 6}})
DOCS = Path(__file__).parents[3] / "docs"
EXAMPLES = {
    name: text
    for page in DOCS.glob("own-game*.md")
    for name, text in re.findall(
        r"(?s)`games/(\w+).yaml`\n\n```yaml\n(.*?)```", page.read_text("utf-8")
    )
}


@pytest.mark.parametrize(("name", "sample"), [("cepheus", "customs"), ("fifth", "kiln")])
def test_a_shipped_games_source_is_the_same_game_under_any_name(name, sample, home):
    install(home, "mine", shell("rules", name, "--source").stdout)
    text = find_sample(sample).path.read_text()
    games = [Game(text), Game(text.replace(f"rules: {name}", "rules: mine"))]
    for game in games:
        for _ in range(15):
            game.do("next" if game.fight.round_over else "auto")
    assert games[0].log() == games[1].log()
    assert [each.json()["rules"] for each in games] == [name, "mine"]


def test_a_game_in_python_has_no_source():
    assert "Start from cepheus or fifth" in shell("rules", "d10", "--source", status=1).stderr


def test_a_fight_keeps_the_game_that_it_began_with(home):
    path = install(home)
    save = saved(DUEL).save
    for change in (
        lambda: install(home, game=HARDER),
        lambda: path.write_text("a: ["),
        path.unlink,
    ):
        change()
        encounter = Encounter(save)
        encounter.do("!Ann: attack Bo roll=4 damage=1")
        assert encounter.fight.last["outcome"] == "hit"


@pytest.mark.parametrize("form", ["encounter", "scenario"])
def test_its_export_opens_and_simulates_where_the_file_is_not(form, home, tmp_path):
    install(home)
    (file := tmp_path / "out").write_text(export(saved(DUEL), form))
    shutil.rmtree(home)
    shell("new", "there", "--from", file)
    board = json.loads(shell("do", "there", "attack Bo roll=4 damage=3", "--json").stdout)
    assert (board["rules"], board["units"][1]["pools"]) == ("mine", {"hp": 7})
    found = json.loads(shell("simulate", file, "-n", 120, "--json").stdout)
    assert sum(found["wins"].values()) == 120


def test_an_export_whose_game_was_tampered_with_is_refused(home):
    install(home)
    text = export(saved(DUEL), "encounter")
    for old, new in [("deal target", "dael target"), ('"rules":"mine"', '"rules":"../up"')]:
        assert old in text
        with pytest.raises(Refusal, match=r"dael|cannot name"):
            parse_start(text.replace(old, new).encode())


def test_a_campaigns_next_fight_has_the_edits_or_else_the_copy(home):
    path, first = install(home), saved(DUEL)
    install(home, game=HARDER)
    second = Encounter(next_fight(first, None, "second").save)
    path.unlink()
    third = Encounter(next_fight(second, None, "third").save)
    assert first.rules.source != second.rules.source == third.rules.source
    assert [unit.name for unit in third.fight.units.values()] == ["Ann"]


def test_a_broken_game_stops_no_other(home):
    install(home)
    install(home, "broken", "pools: {hp: 3}\nactions: {a: {do: explode}}\nstatuses: [")
    install(home, "fifth")
    install(home, "what!")
    done = shell("rules")
    assert [line.split()[0] for line in done.stdout.splitlines()][-3:] == [
        "cepheus",
        "fifth",
        "mine",
    ]
    assert "broken.yaml, line 3" in done.stderr
    assert "fifth already" in done.stderr
    assert "cannot name a game" in done.stderr
    assert "broken.yaml, line 3" in shell("new", "x", "--rules", "broken", status=1).stderr


def test_the_home_screen_offers_it_and_says_what_it_skipped(home):
    install(home, game=LEAST | {"title": "Zounds"})
    install(home, "broken", "pools: [")
    desk = Desk(HomePage).press("n")
    desk.wait_for("Zounds")
    desk.wait_for("Skipped")
    desk.press("z", "enter")
    assert desk.encounter.rules.id == "mine"
    desk.close()


def test_check_tells_what_never_happened(home):
    text = EXAMPLES["tavern"].replace("natural is 12", "natural is 13")
    found = json.loads(shell("check", install(home, game=text), "--json").stdout)
    line = 1 + text[: text.index("haymaker")].count("\n")
    assert [line, "the outcome haymaker"] in found["never"]
    assert not any("duck" in what or "reeling" in what for _, what in found["never"])
    assert (found["ends"]["win"], found["faults"]) == (100, {})


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (game_with(damage="damage 1"), "went wrong: refusal: The game's effects call each other"),
        (game_with(damage="say Ouch."), "100 had not ended after 40 rounds"),
        (game_with(library={"templates": {"rat": {"hpp": 1}}}), "line 9: Unknown field 'hpp'"),
    ],
)
def test_check_fails_a_game_that_cannot_be_played(game, words, home):
    done = shell("check", install(home, game=game), status=1)
    assert words in done.stdout + done.stderr


def test_the_tutorials_game_is_under_sixty_lines():
    assert EXAMPLES["tavern"].count("\n") < 60


@pytest.mark.parametrize("name", sorted(EXAMPLES))
def test_the_manuals_games_stand_any_gm(name, home):
    install(home, "mine", EXAMPLES[name])
    chance, encounter = random.Random(1), saved(DUEL, interactive=True)
    start = encounter.fight
    for _ in range(90):
        for _ in steps(chance, encounter):
            assert list(faults(encounter.rules, encounter.fight)) == []
    assert encounter.commands_done > 15
    encounter.do(f"undo {encounter.commands_done}")
    assert encounter.fight == start


@pytest.mark.parametrize(
    ("sample", "keys", "damage"),
    [
        ("customs", ["a", "s", "6", "6", "1", "1", "1"], 6),
        ("kiln", ["a", "r", "1", "9", "2", "2"], 7),
    ],
)
def test_an_attack_is_its_key_the_target_and_the_dice(sample, keys, damage):
    encounter = saved(find_sample(sample).path.read_text(), interactive=True)
    encounter.do(f"set {'Rhea' if sample == 'customs' else 'Wren'} initiative=99")
    encounter.do("round")
    desk = Desk(lambda: FightPage(encounter)).press(*keys)
    assert (desk.encounter.waiting, desk.encounter.fight.last["damage"]) == (None, damage)
    desk.close()


def test_a_game_stays_one_game_however_many_others_are_read():
    shipped = load_rules("cepheus")
    for number in range(40):
        copied_rules(f"other{number}", shipped.source)
    assert copied_rules("cepheus", shipped.source) is shipped
