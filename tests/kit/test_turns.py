"""Fleeing, delaying, initiative, counters, reminders, crew and rest."""

import pytest

from tests.kit.armoury import HIT, armed, every_game, health, miss
from tests.rules.d10.fights import duel, field, sheet, unit
from tests.support import Game

ranked = pytest.mark.parametrize("rules", ["ugm", "snapshot", "tne", "uwom"])


@every_game
def test_one_who_flees_is_out_of_the_order_and_still_in_the_roster(rules):
    game = miss(armed(rules)).do("flee Ana")
    assert ("fled" in game.status("Ana"), "fled" in game.status("Ana", "foes")) == (True, True)
    assert ("Ana" in game.order, game.active, game.board().victor) == (False, "Bo", "foes")
    assert game.refusal("attack Ana") == "Ana is off the field (fled)."
    assert game.json("crew")["units"][0]["name"] == "Ana"
    assert "Ana" in game.do("set Ana fled=no", "round").order


@every_game
def test_a_side_that_flees_leaves_its_fallen(rules):
    game = armed(rules).do(
        "damage Bo 999 location=head" if rules == "tne" else "damage Bo 999", "round"
    )
    game.do("flee foes")
    assert ["fled" in game.status(name) for name in ("Bo", "Cy")] == [False, True]


@every_game
def test_a_benched_unit_is_known_only_to_its_own_side(rules):
    game = armed(rules).do("bench Cy", "damage foes 1", "condition Cy asleep")
    assert "benched" in game.status("Cy", "foes")
    assert game.board().tally("u3") == {}
    assert "Cy" not in str(game.json("crew"))
    assert not any("asleep" in line for line in game.log("crew"))
    assert game.do("bench Cy no").unit("Cy", "crew")["side"] == "foes"


@ranked
def test_a_delay_holds_for_one_round(rules):
    game = armed(rules).do("delay after=Bo")
    assert (game.order, game.active) == (["Bo", "Ana", "Cy"], "Bo")
    assert game.do("set Cy notes=x", "next").active == "Ana"
    assert game.do("delay").order == ["Bo", "Cy", "Ana"]
    assert "has no turn left" in game.refusal("delay after=Bo")
    assert game.do("round").order == ["Ana", "Bo", "Cy"]


def test_a_delayed_turn_does_not_begin_twice():
    game = armed("uwom").do(
        "counter Ana luck 1 refill=turn", "spend luck", "delay after=Bo", "next"
    )
    assert (game.active, game.pools("Ana")["luck"]) == ("Ana", 0)


@pytest.mark.parametrize("rules", ["snapshot", "uwom"])
@pytest.mark.parametrize(
    ("grouping", "dice", "expected"),
    [
        ("no", "1,2,3,4", [1, 2, 3, 4]),
        ("copies", "1,2,3", [1, 2, 2, 3]),
        ("side", "1,2", [1, 2, 2, 2]),
    ],
)
def test_initiative_may_be_rolled_each_round_and_for_a_group(rules, grouping, dice, expected):
    units = [
        {"name": "Ana", "side": "a"},
        {"name": "Orc", "side": "b", "count": 2},
        {"name": "Imp", "side": "b"},
    ]
    options = {"initiative": "each-round", "group_initiative": grouping}
    game = Game({"rules": rules, "options": options, "units": units})
    first = [each.initiative for each in game.fight.units.values()]
    assert grouping == "no" or first[1] == first[2]
    game.do(f"round initiative={dice}")
    assert [each.initiative for each in game.fight.units.values()] == expected


@every_game
@pytest.mark.parametrize(
    ("refill", "after"), [("never", [0, 0]), ("round", [2, 2]), ("turn", [2, 2]), ("rest", [0, 2])]
)
def test_a_counter_is_spent_and_refilled(rules, refill, after):
    game = miss(armed(rules)).do(f"counter Ana luck 2 refill={refill}", "Ana: spend luck 2")
    assert game.refusal("Ana: spend luck") == "Ana has 0 luck, not 1."
    assert [game.do(line).pools("Ana")["luck"] for line in ("round", "rest Ana")] == after
    assert "luck" not in game.do("counter Ana luck 0").pools("Ana")


def test_a_counter_of_0_counts_up_and_no_rest_fills_it():
    game = armed("d10", ana={"counters": "heat 0 rest, stress 0"})
    game.do("set Ana heat+=2 stress=3", "Ana: spend stress", "rest Ana full")
    assert (game.pools("Ana")["heat"], game.pools("Ana")["stress"]) == (0, 2)


def test_a_counter_may_be_written_and_corrected_but_not_pass_for_a_pool_of_the_games():
    game = armed("d10", ana={"counters": "luck 2, charges 3 rest"}).do("set Ana luck-=1 charges=5")
    assert (game.pools("Ana")["luck"], game.pools("Ana")["charges"]) == (1, 5)
    assert "has its own hp" in game.refusal("counter Ana hp 2")


@pytest.mark.parametrize(
    ("rules", "pool", "has"), [("d10", "ap", 2), ("d10", "op", 9), ("snapshot", "ap", 32)]
)
def test_points_pay_for_what_no_chart_lists(rules, pool, has):
    game = armed(rules)
    assert str(has) in game.refusal(f"Ana: spend {pool} {has + 1}")
    assert game.do(f"Ana: spend {pool} 1").pools("Ana")[pool] == has - 1


@every_game
def test_a_reminder_comes_once_and_to_the_gm_alone(rules):
    game = armed(rules).do("remind The bomb goes off rounds=2")
    assert [game.do("round").json()["reminders"] for _ in range(3)] == [
        [],
        ["The bomb goes off"],
        [],
    ]
    assert not any("bomb goes" in line for line in game.log("crew"))


@ranked
def test_a_reminder_may_wait_for_a_turn_even_of_one_who_flees(rules):
    game = armed(rules).do("remind Gas until=start:Bo", "remind Fire until=end:Cy")
    assert game.do("next").json()["reminders"] == ["Gas"]
    assert game.do("flee Cy", "round").json()["reminders"] == ["Fire"]


def crewed(**more):
    pools = [1, {"name": "Own ship", "points": 4, "when": "aboard"}]
    return duel({"op": pools}, more=[unit("Ship", "crew", op=2, **more.pop("ship", {}))], **more)


def test_crew_take_no_slot_and_their_vessel_spends_their_op():
    game = crewed().do("board crew Ship")
    assert (game.pools("Ana")["op"], game.pools("Ship")["crew_op"]) == (5, 5)
    assert "off the field (aboard)" in game.refusal("Bo: attack Ana")
    game.do("Ship: attack Bo op=6 roll=10")
    assert (game.order, game.pools("Ana")["op"] + game.pools("Ship")["op"]) == (["Ship", "Bo"], 1)
    assert sheet(game, "Ship")["Crew"] == "Ana"


@pytest.mark.parametrize("leaving", ["board Ana none", "set Ana aboard=none", "remove Ship"])
def test_they_go_ashore_in_its_hex(leaving):
    game = crewed(map=field(6, 3), ship={"at": "A1"}).do(
        "board Ana Ship", "Ship: move to B1", "round", leaving
    )
    assert (game.unit("Ana")["at"], game.pools("Ana")["op"], game.pools("Ana")["ap"]) == (
        "B1",
        1,
        2,
    )


def test_no_vessel_is_aboard_another():
    game = crewed().do("add Boat side=crew", "board Ana Ship")
    assert "no vessel is aboard another" in game.refusal("board Ship Boat")


@every_game
def test_a_breather_reloads_and_heals_nothing_and_a_full_rest_restores_all(rules):
    game = armed(rules, ana={"op": 0} if rules == "d10" else {})
    fresh = health(game, "Ana")
    miss(game).do("damage Ana 2", "condition Ana sore", "rest crew")
    assert (game.pools("Ana")["ammo"], health(game, "Ana") != fresh) == (2, True)
    game.do("rest crew full")
    assert (health(game, "Ana"), "sore" in game.status("Ana"), game.json()["clock"]) == (
        fresh,
        False,
        0,
    )
    assert game.fight.units["u1"].weapons[0].spares_left == 1


def test_in_d10_it_refills_every_pool_to_its_size_and_a_hit_names_the_pool():
    game = duel({"op": [2, {"name": "Vest", "points": 2, "use": "defence"}]})
    assert "loses 2 OP (Vest 0/2)" in game.do("Bo: attack Ana roll=2").said
    assert sheet(game, "Ana")["Vest"].startswith("0/2")
    assert game.do("rest Ana").said == "Ana rests: OP 2 → 4."


@pytest.mark.parametrize(
    ("span", "minutes"), [("8h", 480), ("3d", 4320), ('"1d 30m"', 1470), ("2 hours", 120)]
)
def test_a_longer_rest_moves_the_clock(span, minutes):
    assert armed("uwom").do(f"rest crew for={span}").json()["clock"] == minutes


@pytest.mark.parametrize("span", ["8", "soon", "0h", "8h later", "-1d"])
def test_a_span_that_is_none_is_refused(span):
    assert "not a span of time" in armed("uwom").refusal(f"rest crew for={span}")


@pytest.mark.parametrize("rules", ["ugm", "snapshot"])
def test_a_traveller_recovers_halfway(rules):
    assert armed(rules).do("damage Ana 8 on=END", "rest Ana for=8h").pools("Ana")["end"] == 11


def test_in_tne_a_day_resets_the_first_scratch_and_a_bleeder_cannot_rest():
    game = armed("tne").do("damage Ana 1 location=chest", "rest Ana for=16h")
    assert game.fight.units["u1"].scratched
    assert not game.do("rest Ana for=8h").fight.units["u1"].scratched
    assert "Stabilise" in game.do("set Ana bleeding=yes").refusal("rest Ana for=1h")


def test_the_dead_do_not_rest():
    game = armed("ugm").do("damage Bo 99", "round", "rest foes full")
    assert "dead" in game.status("Bo")


@every_game
def test_what_is_dealt_and_spent_is_counted(rules):
    game = armed(rules).do(f"Ana: attack Bo roll={HIT[rules]}")
    board, damage = game.board(), game.last["damage"]
    assert (sorted(board.tally("u1").values()), list(board.tally("u2").values())) == (
        sorted([1, damage]),
        [damage],
    )
    assert game.board("crew").tally("u2") == {}


@pytest.mark.parametrize(
    ("rules", "more", "first"),
    [
        ("d10", {}, "Ana: spend ap 1"),
        ("snapshot", {}, "Ana: spend ap 9"),
        ("uwom", {"options": {"mode": "pools"}, "ana": {"hd": 5}}, "pool Ana 66666"),
        ("tne", {}, "Ana: range Bo 37"),
    ],
)
def test_sitting_out_for_a_moment_changes_nothing(rules, more, first):
    game = armed(rules, **more).do(first)

    def ana():
        board = game.board()
        return board.row("u1"), board.sheet("u1"), getattr(game.fight, "ranges", None)

    before = ana()
    game.do("bench Ana", "bench Ana no")
    assert ana() == before
    game.do("bench Ana", "round", "bench Ana no")
    assert (ana() == before) == (rules == "tne")


@pytest.mark.parametrize(("rules", "span"), [("d10", 3), ("ugm", "long"), ("cepheus", "long")])
def test_a_range_is_told_of_those_in_view_and_is_for_only_so_many_pairs(rules, span):
    units = [{"name": "Ana", "side": "crew"}, {"name": "Bo", "side": "foes"}]
    game = Game({"rules": rules, "units": [*units, {"name": "Cy", "side": "foes", "hidden": True}]})
    assert f"The range from Ana to Bo is {span}." in game.do(f"range Ana foes {span}").log("crew")
    game.do("add Pal side=crew count=101", "add Thug side=foes count=101")
    assert "at most 10,000" in game.refusal(f"range crew foes {span}")
