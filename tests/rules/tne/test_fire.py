import pytest

from tests.rules.tne.range_day import aimed, firefight, rapid
from tests.support import saved
from tracker.engine.order import Order
from tracker.files.shipped import samples


@pytest.mark.parametrize(
    ("metres", "band", "target"),
    [
        (0, "short", 20),
        (50, "short", 20),
        (51, "medium", 10),
        (100, "medium", 10),
        (101, "long", 5),
        (150, "long", 5),
        (151, "extreme", 2),
        (200, "extreme", 2),
    ],
)
def test_aimed_fire_by_band(metres, band, target):
    last = aimed(f"range={metres}")
    assert (last["band"], last["target"]) == (band, target)


@pytest.mark.parametrize(("metres", "target"), [(50, 10), (51, 5), (100, 5), (101, 2), (150, 2)])
def test_rapid_fire_by_band(metres, target):
    assert rapid(f"range={metres}")["target"] == target


@pytest.mark.parametrize(
    ("line", "weapon", "reason"),
    [
        ("fire Bo range=151", {}, "no rapid fire"),
        ("fire Bo range=151", {"smart_link": True}, "no rapid fire"),
        ("fire Bo range=201", {}, "ends at 200 m"),
        ("fire Bo range=150 obscured", {}, "past impossible: impossible, obscured 1 harder"),
        ("fire Bo range=10 shift=3", {}, "past impossible"),
        ("fire Bo range=10 bursts=1", {"rof": "SA"}, "semi-automatic"),
        ("fire Ana range=10", {}, "somebody else"),
    ],
)
def test_an_impossible_shot_is_refused_until_the_gm_overrules(line, weapon, reason):
    game = firefight(weapon=weapon)
    assert reason in game.refusal(line)
    assert game.do(f"!{line}").last["dice"] >= 1


def test_a_malformed_shot_says_what_is_wrong():
    game = firefight()
    assert "not both" in game.refusal("fire Bo range=9 shots=2 bursts=2")
    assert "Give range=" in game.refusal("fire Bo")
    assert "has no weapon" in game.do("next").refusal("fire Ana range=9")


@pytest.mark.parametrize(
    ("shoot", "flags", "setup", "short_ends"),
    [
        (rapid, "braced", {}, 60),
        (rapid, "prone", {}, 60),
        (rapid, "braced prone", {}, 70),
        (rapid, "", {"weapon": {"scope": 4}, "ana": {"expertise": 3}}, 50),
        (aimed, "", {"weapon": {"scope": 4}}, 90),
        (aimed, "", {"ana": {"expertise": 1}}, 65),
        (aimed, "", {"ana": {"expertise": 2}}, 70),
        (aimed, "prone", {"ana": {"expertise": 3}}, 85),
    ],
)
def test_the_base_range_is_raised_before_it_is_multiplied(shoot, flags, setup, short_ends):
    ranges = [short_ends, short_ends + 1, 2 * short_ends, 2 * short_ends + 1]
    bands = [shoot(f"range={metres} {flags}", **setup)["band"] for metres in ranges]
    assert bands == ["short", "medium", "medium", "long"]


@pytest.mark.parametrize(
    ("arguments", "setup", "target"),
    [
        ("shots=2", {}, 10),
        ("shots=3", {}, 8),
        ("bursts=1", {}, 10),
        ("bursts=2", {}, 6),
        ("shots=5", {"ana": {"expertise": 1}}, 5),
        ("shots=5", {"ana": {"expertise": 2}}, 6),
        ("shots=5", {"ana": {"expertise": 3}}, 7),
        ("shots=5 two-handed", {"weapon": {"handgun": True}}, 9),
        ("shots=5 two-handed", {}, 4),
    ],
)
def test_recoil_beyond_skill_and_expertise_lowers_the_target(arguments, setup, target):
    assert rapid(f"range=10 {arguments}", **setup)["target"] == target


def test_only_a_single_shot_in_the_action_after_aim_is_aimed():
    assert aimed("range=10", weapon={"recoil": 9})["target"] == 20
    assert aimed("range=10 shots=2")["target"] == 10
    assert aimed("range=10 bursts=1")["target"] == 10
    for action in ["next", "move 5", "fire Cy range=10 roll=20", "strike Cy roll=20"]:
        game = firefight().do("aim", "round", action, "round", "fire Bo range=10")
        assert game.last["target"] == 10


@pytest.mark.parametrize(
    ("arguments", "weapon", "target"),
    [
        ("range=10 obscured", {}, 5),
        ("range=10 obscured shift=1", {}, 2),
        ("range=20", {"sights": True}, 20),
        ("range=21", {"sights": True}, 10),
        ("range=150", {"smart_link": True}, 5),
        ("range=150 obscured", {"smart_link": True}, 2),
        ("range=20", {"sights": True, "smart_link": True}, 20),
        ("range=20 shift=-5", {}, 40),
    ],
)
def test_shifts(arguments, weapon, target):
    assert rapid(arguments, weapon=weapon)["target"] == target


def test_a_unit_in_cover_is_obscured_unless_the_shot_says_otherwise():
    assert rapid("range=10", bo={"obscured": True})["target"] == 5
    assert rapid("range=10 obscured=no", bo={"obscured": True})["target"] == 10


@pytest.mark.parametrize(("expertise", "misses_from"), [(0, 17), (1, 18), (2, 19), (3, 20)])
def test_the_automatic_miss(expertise, misses_from):
    faces = [misses_from - 1, misses_from]
    shots = [aimed(f"range=10 roll={face}", ana={"expertise": expertise}) for face in faces]
    assert [shot["outcome"] for shot in shots] == ["hit", "miss"]


def test_a_natural_1_always_hits():
    last = rapid("range=150 shots=5 roll=1,2,2,2,2")
    assert (last["target"], last["hits"]) == (-4, 1)


@pytest.mark.parametrize(("rof", "dice"), [(3, [6, 4, 2]), (5, [10, 6, 2]), (10, [20, 14, 8])])
def test_each_burst_loses_dice_for_each_band(rof, dice):
    bursts = [rapid(f"range={metres} bursts=2", weapon={"rof": rof}) for metres in (50, 100, 150)]
    assert [each["dice"] for each in bursts] == dice


def test_a_burst_keeps_one_die():
    assert firefight().do("!fire Bo range=200 bursts=2").last["dice"] == 2


def test_a_shotgun_spreads_at_medium_and_long_range():
    gun = {"shotgun": True, "rof": "SA"}
    assert [aimed(f"range={m}", weapon=gun)["dice"] for m in (50, 51, 150, 151)] == [1, 7, 4, 1]
    assert rapid("range=60 bursts=2", weapon={**gun, "rof": 3})["dice"] == 14
    assert rapid("range=60 roll=2,2,9,9,9,9,9 location=7,9 damage=6,5", weapon=gun)["damage"] == 11


def test_range_and_stance_are_remembered():
    game = firefight(bo={"weapon": "carbine"}).do("fire Bo range=60 prone roll=20", "fire Ana")
    assert "60 m is medium" in game.said
    assert game.do("round", "!Ana: fire Bo roll=20").last["band"] == "short"
    assert game.do("round", "!Ana: fire Bo prone=no roll=20").last["band"] == "medium"


def test_the_range_is_asked_only_when_it_is_unknown():
    game = firefight()
    assert game.question("fire Bo").key == "range"
    assert game.do("range Bo 35").question("fire Bo").key == "roll"
    assert firefight(range=80).question("fire Cy").key == "roll"


def test_moving_changes_every_range_and_gives_up_the_stance():
    game = firefight(range=80).do("range Cy 20", "stance prone+braced", "move 30", "move -5")
    assert game.status("Ana") == ["moving"]
    choices = game.do("round").question(Order("fire", guided=True)).choices
    assert [(each.label, each.detail) for each in choices] == [("Cy", "10 m"), ("Bo", "55 m")]
    assert "at most 30 m" in game.refusal("move 31")


def test_a_twenty_dice_burst_is_three_rolls():
    game, line = firefight(weapon={"rof": 10}), "fire Bo range=10 bursts=2"
    asked = []
    for answer in ["roll=1,2,3" + ",20" * 17, "location=2,3,7", "damage=*"]:
        question = game.question(line)
        asked.append((question.key, question.roll.count))
        line += f" {answer}"
    assert asked == [("roll", 20), ("location", 3), ("damage", 9)]
    assert question.prompt == "Damage to Bo: right arm 3d6, left arm 3d6, right leg 3d6"


def test_dials_set_up_a_shot_by_keys():
    encounter = saved(next(s for s in samples() if s.rules == "tne").path.read_text())
    encounter.interactive = True

    def press(keys):
        for key in keys:
            encounter.turn_dial(next(d for d in encounter.waiting.question.dials if d.key == key))
        return encounter.waiting.question

    encounter.do(Order("fire", guided=True))
    encounter.answer("Chief")
    assert press("ss").roll.count == 3
    assert press("bb").roll.count == 6
    assert "2 bursts, short: asset 13 −3" in press("lll").prompt
    assert "÷4" in press("o-").prompt
    assert "÷2" in press("+").prompt
    press("r")
    encounter.answer("71")
    labels = [dial.label for dial in encounter.waiting.question.dials if dial.label]
    assert labels[:6] == ["range 71", "+shot", "+burst", "−burst", "prone+braced", "obscured"]
    press("m")
    encounter.answer("2")
    assert "+2 DM" in encounter.waiting.question.prompt
    press("w")
    encounter.answer("machine gun")
    assert encounter.waiting.question.roll.count == 20


def test_the_prompt_says_what_shifted_the_shot():
    prompt = firefight(bo={"speed": 30}).question("fire Bo range=9").prompt
    assert prompt == "Ana → Bo, 1 shot, short, moving 1 harder: asset 10 ÷2 = 5"


def test_attack_is_fire_for_the_armed():
    line = "Bo range=60 bursts=1 prone roll=1,2,20"
    assert firefight().do(f"attack {line}").fight == firefight().do(f"fire {line}").fight


def test_attack_is_a_strike_for_the_unarmed_within_a_run():
    game = firefight({"weapon": "none"}, range=33)
    assert "Bo is 33 m away" in game.refusal("attack Bo")
    assert "has no weapon" in game.refusal("attack Bo range=5 shots=2")
    assert "Ana strikes at Bo" in game.do("attack Bo range=32").said


def test_with_names_another_weapon_for_one_attack():
    game = firefight().do("fire Bo range=13 with=pistol roll=20")
    assert "with the pistol: 13 m is medium (base range 12)" in game.said
    assert game.do("round", "fire Bo with=rifle roll=20").last["band"] == "short"
    assert "Did you mean pistol?" in firefight().refusal("fire Bo range=9 with=pistl")


def test_a_dm_is_added_after_the_difficulty():
    assert rapid("range=60 dm=-2")["target"] == 3


@pytest.mark.parametrize(
    ("speed", "target"), [(29, 20), (30, 10), (59, 10), (60, 5), (119, 5), (120, 2)]
)
def test_a_moving_target_is_harder_by_its_speed(speed, target):
    assert rapid("range=9 shift=-1", bo={"speed": speed})["target"] == target


def test_a_run_protects_until_the_runners_next_action_or_its_fall():
    def target_after(*lines):
        game = firefight(range=50).do("next", "move 30", "round", *lines)
        return game.do("!Ana: fire Bo roll=20").last["target"]

    assert target_after() == 5
    assert target_after("next") == 10
    assert target_after("set Bo unconscious=yes") == 10


def test_the_first_range_holds_for_every_pair_without_its_own():
    game = firefight().do("fire Bo range=40 roll=20", "add Di side=crew weapon=carbine")
    assert "40 m is short" in game.do("Di: range Bo 90", "!Di: fire Cy roll=20").said
    assert "90 m is long" in game.do("!Di: fire Bo roll=20").said
    assert game.question("!Di: fire Ana").key == "range"


def test_the_fallen_take_no_stance():
    assert "cannot act" in firefight(bo={"unconscious": True}).refusal("Bo: stance braced")
