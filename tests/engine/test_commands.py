"""The command line, and the commands that every rule set has."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support import Game, saved
from tracker.engine.errors import Illegal
from tracker.engine.order import Order
from tracker.engine.questions import Unanswered
from tracker.engine.running.arguments import find_actor
from tracker.engine.syntax.completion import completions
from tracker.engine.table import Table
from tracker.files.shipped import samples


def game(*names, **more):
    units = [
        {"name": name, "side": "party" if n % 2 else "foes", "hp": 20, "initiative": 50 - n}
        for n, name in enumerate(names)
    ]
    return Game({"rules": "uwom", "units": units, **more})


def hurt(game):
    return {unit["name"] for unit in game.json()["units"] if unit["pools"]["hp"] < 20}


CAST = ["Ana", "Anastasia", "Guard 1", "Guard 2", "Guard 12", "O'Neil", "Rrio, Jr.", "李小龙"]


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("ana", {"Ana"}),
        ("ANAS", {"Anastasia"}),
        ("Guard 2", {"Guard 2"}),
        ("guard2", {"Guard 2"}),
        ('"Guard 2"', {"Guard 2"}),
        ("Guard 1", {"Guard 1"}),
        ("2", {"Guard 2"}),
        ("o'neil", {"O'Neil"}),
        ("Rrio, Jr.", {"Rrio, Jr."}),
        ("李", {"李小龙"}),
        ("Ana,Guard 2", {"Ana", "Guard 2"}),
        ("Guard 1, Guard 12", {"Guard 1", "Guard 12"}),
        ("foes", {"Ana", "Guard 1", "Guard 12", "Rrio, Jr."}),
    ],
)
def test_a_unit_is_named_by_name_key_side_or_prefix(words, names):
    assert hurt(game(*CAST).do(f"damage {words} 3")) == names


def test_an_amount_is_not_read_as_part_of_a_name():
    assert game(*CAST).do("damage Guard 1 2").pools("Guard 1")["hp"] == 18


def test_a_prefix_never_splits_a_number():
    fight = game("Ana", "Guard 1", "Guard 12", "Guard 13").do("remove Guard 1")
    assert fight.refusal("damage Guard 1 3") == "'Guard 1' has been removed or renamed."
    assert "could be Guard 12 or Guard 13" in game("Guard 12", "Guard 13").refusal("heal Guard 1 3")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("atack Ana", "Did you mean attack?"),
        ("damage Anq 1", "Did you mean Ana?"),
        ("damage Gua 1", "could be Guard 1, Guard 2 or Guard 12"),
        ("damage Ana", "N is missing"),
        ("damage Ana lots", "must be a whole number, not 'lots'"),
        ("damage Ana -1", "at least 0"),
        ("damage Ana 1 2", "Unexpected '2'"),
        ("attack Guard 2 rol=3", "Did you mean roll?"),
        ("attack Guard 2 roll=21", "A d20 cannot show '21'"),
        ("Guard 1: attack Anastasia", "It is Ana's turn"),
        ("Ana: damage Ana 1", "takes no UNIT:"),
        ('rename Ana "Bo', "never closed"),
        ("rename Ana guard2", "already a unit called Guard 2"),
        ("set Ana", "Say what to change"),
        ("set Ana sid=x", "Did you mean side?"),
        ("option mdoe pools", "Did you mean mode?"),
        ("roll 1001d6", "the limit is 1,000"),
        ("roll d1", "2 to 1,000 sides"),
        ("add Rat count=1000", "at most 1,000 units"),
        ("condition Ana dazed until=Ana", "until=start:UNIT"),
        ("note " + "x" * 10_000, "at most 10,000 characters"),
        ("!", "empty"),
        ("Guard 1 attack Ana", "as in 'Guard 1: attack'"),
        ("a Guard 1", "Typed, it is attack."),
        ("help", "tracker rules uwom"),
        ("remove Guard 1 Guard 2", "Several units need commas"),
        ("option mode=pools", "Usage: option NAME VALUE"),
        ("add Rat name=Bo", "given twice"),
        ("set Ana hp=1 HP=2", "given twice"),
        ("attack Guard 2 roll=3 critcal", "Did you mean critical?"),
        ("attack Guard 2 dm=1 2", "Unexpected '2'"),
        ("auto party", "Ana of foes is due to act, not party."),
        ("roll 600d6+600d4", "the limit is 1,000"),
    ],
)
def test_a_wrong_command_names_its_cause(line, reason):
    assert reason in game(*CAST).refusal(line)


@pytest.mark.parametrize(
    ("rules", "where", "pool", "left"),
    [("tne", "location=left-leg", "left-leg", 2), ("ugm", "on=DEX", "dex", 5)],
)
def test_a_place_named_once_holds_for_every_target(rules, where, pool, left):
    fight = Game({"rules": rules, "units": [{"name": "Rat", "side": "rats", "count": 6}]})
    units = fight.do(f"damage rats 2 {where}").json()["units"]
    assert [unit["pools"][pool] for unit in units] == [left] * 6


def test_a_ruling_is_marked_and_says_what_it_overruled():
    fight = game("Ana", "Bo").do("!Bo: attack Ana roll=19 damage=2")
    assert fight.said.startswith("GM's ruling, despite this: It is Ana's turn.\nBo attacks")
    assert (fight.pools("Ana")["hp"], fight.active) == (18, "Ana")


def test_a_needless_ruling_is_marked_too():
    assert game("Ana", "Bo").do("!next").said.startswith("GM's ruling, though no rule")


def test_after_the_arguments_a_value_needs_no_quotes():
    fight = game("Guard", "Guard 2").do("add Big rat side=Red team notes=owes Bo 5 hp=3")
    assert fight.unit("Big rat").items() >= {"side": "Red team", "notes": "owes Bo 5"}.items()
    fight.do("condition Guard dazed until=start:Guard 2 dm=-1")
    assert fight.said == "Guard is dazed (−1, to start of Guard 2's turn)."
    assert fight.do("roll 2d6 roll=3 4").last["total"] == 7


@pytest.mark.parametrize("line", ["attack roll=19 Bo damage=2", "attack damage=2 Bo roll=19"])
def test_arguments_may_still_follow_an_answer(line):
    assert game("Ana", "Bo").do(line).pools("Bo")["hp"] == 18


@pytest.mark.parametrize("words", ["Cautious", "foes cautious"])
def test_a_tactic_needs_no_key(words):
    assert game("Ana", "Bo").do(f"auto {words}").said == (
        game("Ana", "Bo").do("auto tactic=cautious").said
    )


def test_a_units_notes_stay_within_what_a_scenario_can_hold():
    line = "Ana: note " + "x" * 6000
    assert "at most 10,000" in game("Ana").do(line).refusal(line)


def test_templates_and_weapons_are_told_in_words(home):
    (folder := home / "library/ugm").mkdir(parents=True)
    (folder / "own.yaml").write_text(
        "templates: {ace: {hidden: yes, skills: {Pilot: 2, Blade: 1}, weapon: Rifle}}\n"
        "parties: {crew: [{name: Ana}, {template: ace}]}"
    )
    fight = Game({"rules": "ugm"}).do("add Bo")
    ace, [crew] = fight.question("reinforce").choices[-1], fight.question("party").choices
    assert ace.detail == "hidden, skills Pilot 2 + Blade 1, weapon Rifle"
    assert crew.detail == "Ana and ace"
    assert fight.do("set Bo weapon=rifle").said == "The GM sets Bo: weapon none → Rifle."
    assert "Or write your own, as {name: …" in fight.refusal("set Bo weapon=halberd")


def test_left_over_faces_are_named_and_unneeded_answers_ignored():
    fight = game("Ana", "Bo").do("attack Bo roll=2, 15,16 damage=6")
    assert fight.said.endswith("Left over from roll=: 15, 16.")


def test_a_note_is_kept_as_typed_but_for_control_characters():
    fight = game("Ana", "Bo").do('note Danger: "x=1" [/b] \x1b[31mred')
    assert fight.said == 'Note: Danger: "x=1" [/b] [31mred'
    assert fight.do("Bo: note owes 5", "Bo: note limps").unit("Bo")["notes"] == "owes 5; limps"


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("2D+1 roll=3,4", 8),
        ("d% roll=00", 100),
        ("d10 roll=0", 10),
        ("3d6 - 2 roll=1,1,1", 1),
        ("1d8+1 + 2D+3 roll=8,1,2", 15),
    ],
)
def test_any_dice_can_be_rolled(line, total):
    assert game("Ana").do(f"roll {line}").last["total"] == total


def test_the_trackers_dice_are_even():
    faces = game("Ana").do("roll 1000d6").last["faces"]
    assert all(130 < faces.count(face) < 205 for face in range(1, 7))


def test_undo_is_no_free_reroll():
    encounter = saved({"rules": "uwom"})
    first = encounter.do("roll 5d20").events
    encounter.do("undo")
    assert encounter.do("roll 5d20").events == first
    assert encounter.do("roll 5d20").events != first


def test_names_and_keys_are_never_given_twice():
    fight = game("Bo", "Guard 3")
    keys = {fight.unit("Bo")["key"]}
    fight.do("remove Bo", "add Bo", "add Guard", "add Guard 1", "add Guard 1", "add Rat count=2")
    units = fight.json()["units"]
    names = ["Guard 3", "Bo 2", "Guard 4", "Guard 1", "Guard 5", "Rat 1", "Rat 2"]
    assert [unit["name"] for unit in units] == names
    assert len(keys | {unit["key"] for unit in units}) == 8


def test_no_key_is_the_start_of_another_even_among_a_thousand():
    keys = sorted(unit.key for unit in game().do("add Rat count=1000").fight.units.values())
    assert not any(later.startswith(key) for key, later in pairwise(keys))


def test_hidden_units_leave_no_gap_in_the_players_numbering_or_keys():
    guards = [
        {"name": "Guard", "side": "foes", "count": 2, "hidden": flag} for flag in (True, False)
    ]
    fight = Game({"rules": "uwom", "units": [{"name": "Ana", "side": "party"}, *guards]})
    seen = [(unit["name"], unit["key"]) for unit in fight.json("party")["units"]]
    assert seen == [("Ana", "a"), ("Guard 1", "1"), ("Guard 2", "2")]


def test_a_unit_that_appears_takes_no_key_that_the_players_know():
    lurking = [{"name": name, "side": "foes", "hidden": True} for name in ("Moth", "Ghast", "Gull")]
    plain = [{"name": "Guard", "side": "foes"}, {"name": "Mara", "side": "party"}]
    fight, keys = Game({"rules": "uwom", "units": [*lurking, *plain]}), {"Mara": "m", "Guard": "g"}
    for line in "reveal Gull", "add Ulf side=foes", "reveal Moth", "reveal Ghast":
        now = {unit["name"]: unit["key"] for unit in fight.do(line).json("party")["units"]}
        assert now.items() > keys.items()
        keys = now


def test_the_active_unit_leaving_passes_the_turn():
    assert game("Ana", "Bo", "Cy").do("next", "remove Bo").active == "Cy"
    assert game("Ana", "Bo").do("next", "remove Bo").json()["round_over"]


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.id)
def test_a_removed_unit_does_nothing_more(sample):
    fight = Game(sample.path.read_text())
    while not fight.active:
        fight.do("next" if fight.fight.round_over else "auto")
    leaver = fight.active
    lines = fight.do(f'remove "{leaver}"').said.split("\n")
    assert [line for line in lines if line.startswith(leaver)] == [
        f"{leaver} leaves the encounter."
    ]


def test_set_moves_a_unit_in_the_order_but_not_the_turn():
    fight = game("Ana", "Bo", "Cy").do("set Cy place=1")
    assert (fight.order, fight.active) == (["Cy", "Ana", "Bo"], "Ana")
    assert fight.do("next").active == "Cy"


def test_a_new_party_is_a_list_of_names():
    fight = game().do("party Ana, Bo Jones")
    assert [(u["name"], u["side"]) for u in fight.json()["units"]] == [
        ("Ana", "party"),
        ("Bo Jones", "party"),
    ]


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("dam", ["damage "]),
        ("Ana: att", ["Ana: attack "]),
        ("anas", ["Anastasia: "]),
        ("damage Guard 1", ["damage Guard 1 ", "damage Guard 12 "]),
        ("damage Ana,anas", ["damage Ana,Anastasia "]),
        ("damage par", ["damage party "]),
        ("attack Guard 2 ro", ["attack Guard 2 roll="]),
        ("set Ana hid", ["set Ana hidden="]),
        ("set Ana hidden=y", ["set Ana hidden=yes "]),
        ("dice a", ["dice auto "]),
    ],
)
def test_completion(line, completed):
    fight = game(*CAST)
    start, words = completions(Table(fight.rules, fight.fight), line)
    assert [line[:start] + word for word in words] == completed


@pytest.mark.parametrize(
    ("before", "side"),
    [
        ([], "foes"),
        (["add Orc side=foes", "add Ana side=crew"], "foes"),
        (["add Orc side=gang", "party Ana, Bo side=crew"], "gang"),
        (["add Ana side=crew", "add Orc side=gang"], "gang"),
        (["party Ana, Bo side=crew", "party Orc, Imp side=gang"], "gang"),
    ],
)
def test_reinforcements_never_join_the_players_by_default(before, side):
    assert game().do(*before, "reinforce wolf").unit("Wolf")["side"] == side


def test_a_side_that_looks_like_another_is_pointed_out():
    fight = game("Ana", "Bo")
    assert "'part' is a new side, and not 'party'." in fight.do("set Ana side=part").said
    assert "new side" not in fight.do("add A side=team 1", "add B side=team 2").said
    fight.do(*(f"add C side=s{n}" for n in range(96)))
    assert "at most 100 sides" in fight.refusal("add D side=one more")


def test_an_amount_is_asked_for_by_name():
    assert game("Ana", "Bo").question("heal Ana,Bo").prompt == "How many points for Ana and Bo?"


def test_in_the_app_auto_stops_once_nobody_is_left_to_fight():
    units = [{"name": "Ana", "side": "crew", "initiative": 9}, {"name": "Orc", "side": "foes"}]
    encounter = saved({"rules": "uwom", "units": units}, interactive=True)
    encounter.do("remove Orc")
    with pytest.raises(Illegal, match="Nobody is left to fight crew"):
        encounter.do("auto")


def test_enter_never_acts_for_the_other_side():
    fight = game("Ana", "Bo", "Cy")
    table, recover = (
        Table(fight.rules, fight.fight, interactive=True),
        fight.rules.commands["recover"],
    )
    for only, default in ("Bo", None), ("Cy", "#u3"):
        able = replace(recover, turn=False, available=lambda _, unit, only=only: unit.name == only)
        with pytest.raises(Unanswered) as stop:
            find_actor(able, Order("recover", guided=True), table)
        assert stop.value.question.default == default
