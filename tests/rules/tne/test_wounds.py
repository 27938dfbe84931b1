import pytest

from tests.rules.tne.range_day import aimed, firefight, rapid

LEVELS = {"scratch", "slight", "serious", "critical"}
SOUND = "awake=1 bones=1"
BIPED = "head right-arm left-arm chest abdomen abdomen right-leg right-leg left-leg left-leg"
MULTIPED = "head " + "forequarter " * 3 + "chest chest abdomen " + "hindquarter " * 3


@pytest.mark.parametrize(("body", "table"), [("biped", BIPED), ("multiped", MULTIPED)])
def test_every_face_of_the_location_table(body, table):
    for face, location in enumerate(table.split(), 1):
        game = firefight(bo={"body": body}).do(f"damage Bo 1 location={face}")
        assert game.pools("Bo")[location] == 1


def test_a_location_that_the_body_lacks_is_refused():
    assert "hindquarter" in firefight().refusal("damage Bo 1 location=hindquarter")
    assert "has no hindquarter" in firefight().refusal("set Bo armour.hindquarter=1")


@pytest.mark.parametrize(
    ("weapon", "armour", "metres", "damage"),
    [
        ({"pen": "2-3-Nil"}, 1, 100, 4 * 6 + 2),
        ({"pen": "2-3-Nil"}, 1, 101, 3 * 6 + 3),
        ({"pen": "2-3-Nil"}, 1, 151, 6),
        ({"pen": "2-3-Nil"}, 0, 151, 6 * 6),
        ({"pen": "2"}, 2, 151, 2 * 6 + 4),
        ({"pen": "2"}, 9, 100, 6),
        ({"pen": "nil"}, 1, 100, 6),
        ({"pen": "4", "enhanced": True}, 1, 100, 6 + 6),
        ({"pen": "5", "enhanced": True}, 1, 100, 7),
        ({"pen": "5", "enhanced": True}, 0, 100, 7 * 6),
    ],
)
def test_armour_stops_dice_and_each_does_a_point(weapon, armour, metres, damage):
    line = f"range={metres} roll=1 location=7 damage=6,6,6,6,6,6,6"
    assert aimed(line, weapon={"dam": 6, **weapon}, bo={"armour": armour})["damage"] == damage


@pytest.mark.parametrize("pen", ["1-2-3-4", "x", "1--2", "-1"])
def test_a_bad_penetration_says_what_would_be_right(pen):
    assert "such as 1-Nil" in firefight().refusal(f"set Ana weapon.pen={pen}")


@pytest.mark.parametrize(
    ("arguments", "damage"),
    [
        ("range=51 roll=1", 6),
        ("range=50 roll=11", 12),
        ("range=51 shift=-1 roll=10", 12),
        ("range=50 roll=10", 24),
    ],
)
def test_short_range_and_outstanding_success_each_double(arguments, damage):
    assert aimed(f"{arguments} location=7 damage=1,2,3")["damage"] == damage


def test_locations_and_damage_dice_are_read_hit_by_hit():
    game = firefight(bo={"armour": {"abdomen": 2}})
    game.do("fire Bo range=60 bursts=1 roll=1,20,2 location=abdomen,9 damage=6,1,2,4")
    assert (game.pools("Bo")["abdomen"], game.pools("Bo")["left-leg"]) == (8, 7)
    assert "In all, Bo takes 15 (worst wound: scratch)." in game.said
    assert rapid("range=60 roll=1 location=4", bo={"armour": 3})["damage"] == 3


@pytest.mark.parametrize(("location", "base"), [("head", 12), ("chest", 36), ("left-leg", 24)])
def test_wound_levels_at_their_boundaries(location, base):
    for damage, level, initiative in [
        (base // 2 - 1, "scratch", 9),
        (base // 2, "slight", 8),
        (base, "slight", 8),
        (base + 1, "serious", 7),
        (2 * base, "serious", 7),
        (2 * base + 1, "critical", 4),
    ]:
        game = firefight(bo={"initiative": 9}).do(f"damage Bo {damage} location={location}")
        assert LEVELS & set(game.status("Bo")) == {level}
        assert game.pools("Bo")["initiative"] == initiative


@pytest.mark.parametrize("location", ["forequarter", "hindquarter", "abdomen"])
def test_a_multipeds_quarters_have_a_limbs_base(location):
    game = firefight(bo={"body": "multiped"})
    assert "slight" in game.do(f"damage Bo 24 location={location}").status("Bo")
    assert "serious" in game.do(f"damage Bo 1 location={location}").status("Bo")


def test_the_location_question_lists_the_faces():
    prompt = firefight(bo={"body": "multiped"}).question("damage Bo 1").prompt
    assert prompt == "Where is Bo hit? 1 head, 2–4 fore, 5–6 chest, 7 abdomen, 8–10 hind"


def test_only_the_worst_wound_counts():
    game = firefight().do("damage Bo 12 location=2", f"damage Bo 25 location=5 {SOUND}")
    assert game.pools("Bo")["initiative"] == 2
    assert game.status("Bo") == ["serious", "impaired"]
    assert str(game.board().row("u2").badges[-1]) == "also R arm 12"


def test_only_the_days_first_scratch_costs_an_action():
    game = firefight().do("damage Bo 1 location=7", "next")
    assert game.active == "Cy"
    assert game.do("round", "damage Bo 1 location=9", "next").active == "Bo"


def test_a_serious_wound_halves_strength_but_not_the_base():
    game = firefight().do(f"damage Ana 29 location=7 {SOUND}")
    assert game.do("task str").last["target"] == 4
    assert game.pools("Ana")["asset"] == 9
    assert "serious" in game.do(f"damage Ana 27 location=7 {SOUND}").status("Ana")


@pytest.mark.parametrize(("ask", "status"), [("awake", "unconscious"), ("bones", "broken-bone")])
def test_a_serious_wound_is_endured_at_or_under_con(ask, status):
    assert status not in firefight().do(f"damage Bo 25 location=7 {ask}=6").status("Bo")
    assert status in firefight().do(f"damage Bo 25 location=7 {ask}=7").status("Bo")


@pytest.mark.parametrize(
    ("hit", "option", "dies"),
    [
        ("5 location=chest kill=5", True, True),
        ("5 location=chest kill=6", True, False),
        ("5 location=head kill=5", True, True),
        ("19 location=chest kill=20", True, False),
        ("20 location=chest", True, True),
        ("20 location=abdomen kill=1", True, False),
        ("20 location=chest kill=1", False, False),
        ("24 location=head", False, False),
        ("25 location=head", False, True),
    ],
)
def test_what_kills_at_once(hit, option, dies):
    assert ("dead" in firefight(auto_kill=option).do(f"damage Bo {hit}").status("Bo")) == dies


def test_the_dead_are_not_also_slightly_hurt():
    game = firefight(bo={"initiative": 1}, auto_kill=True).do("damage Bo 20 location=chest")
    assert game.status("Bo") == ["dead"]
    assert "can no longer act" not in game.said


def test_a_head_hit_knocks_out_over_con():
    assert "unconscious" not in firefight().do("damage Bo 3 location=1 stun=3").status("Bo")
    assert "unconscious" in firefight().do("damage Bo 3 location=1 stun=4").status("Bo")


def test_a_serious_head_wound_knocks_out_however_light_the_hit():
    game = firefight().do("set Bo head=12", f"damage Bo 1 location=head stun=1 {SOUND}")
    assert "unconscious" in game.status("Bo")


@pytest.mark.parametrize(("damage", "needs"), [(12, 6), (13, 3)])
def test_waking_is_once_a_round_and_harder_after_a_bad_head_wound(damage, needs):
    game = firefight().do(f"damage Bo {damage} location=head", f"Bo: wake roll={needs + 1}")
    assert "unconscious" in game.status("Bo")
    assert "once this round" in game.refusal("wake Bo")
    assert "unconscious" not in game.do("round", f"wake roll={needs}").status("Bo")
    assert "not unconscious" in game.refusal("Bo: wake")


def test_a_critical_wound_bleeds_out_in_ten_minutes():
    game = firefight().do("damage Bo 49 location=7", *["round"] * 60, "damage Bo 1 location=7")
    assert str(game.board().row("u2").badges[0]) == "bleeding 5:00"
    assert "dead" not in game.do(*["round"] * 59).status("Bo")
    assert "dead" in game.do("round").status("Bo")


def test_stabilising_stops_the_clock():
    game = firefight().do("damage Bo 49 location=7", "set Bo bleeding=1", "stabilise Bo", "round")
    assert game.status("Bo")[:2] == ["unconscious", "critical"]
    assert "Nobody is bleeding" in game.refusal("stabilise")


def test_healing_goes_to_the_most_damaged_location_or_the_one_named():
    game = firefight().do("set Bo chest=10 left-arm=4 abdomen=3")

    def after(line):
        pools = game.do(line).pools("Bo")
        return [pools["chest"], pools["left-arm"], pools["abdomen"]]

    assert after("heal Bo 2") == [8, 4, 3]
    assert after("heal Bo 9 location=abdomen") == [8, 4, 0]
    assert after("heal Bo 1 location=3") == [8, 3, 0]
    assert after("heal Bo 10") == [0, 1, 0]


def test_healing_stops_bleeding_and_mends_bones_but_wakes_nobody():
    game = firefight().do("damage Bo 49 location=5 bones=20", "heal Bo 1")
    assert game.status("Bo") == ["unconscious", "serious", "broken-bone"]
    assert game.do("heal Bo 48").status("Bo") == ["unconscious"]


def test_the_sheet_shows_damage_against_the_thresholds():
    game = firefight().do("damage Bo 37 location=chest bones=20")
    lines = {line.label: line.value for line in game.board().sheet("u2")[0].lines}
    assert lines["chest"] == "37 (18/37/73) serious, broken"
    assert lines["head"] == "0 (6/13/25)"


def test_only_a_ruling_heals_the_dead():
    game = firefight().do("set Bo chest=6 dead=yes", "heal Bo 6")
    assert (game.status("Bo"), game.pools("Bo")["chest"]) == (["dead"], 6)
    assert (game.do("!heal Bo 6").status("Bo"), game.pools("Bo")["chest"]) == ([], 0)


def test_a_punch_does_not_auto_kill():
    game = firefight({"unarmed": 5}, auto_kill=True).do("strike Bo roll=3 location=chest kill=1")
    assert (game.pools("Bo")["chest"], "dead" in game.status("Bo")) == (5, False)


def test_a_search_does_not_find_the_fallen():
    game = firefight(bo={"hidden": True, "dead": True}).do("set Cy hidden=yes", "recon roll=1")
    assert ["hidden" in game.status(name) for name in ("Bo", "Cy")] == [True, False]
