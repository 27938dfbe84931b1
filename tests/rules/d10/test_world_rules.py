"""Each world rule changes an outcome."""

import pytest

from tests.rules.d10.fights import CONCEALED, duel, field
from tracker.engine.fields import specs
from tracker.rules.d10.world_rules import WorldRules

ATTACK = "Ana: attack Bo roll="
YIELD = "Bo: surrender Ana"


def pool(name, whose="Bo"):
    return lambda game: game.pools(whose)[name]


def last(fact):
    return lambda game: game.last[fact]


def status(game):
    return game.status("Bo")


# The rule, its other value, Bo's fields, commands, what to measure, and that without and with it.
CASES = [
    ("theatre", "space", CONCEALED, ["round"], pool("defence_ap"), 1, 2),
    (
        "back_line",
        "ordered",
        {"op": 90},
        ["lines Bo op=0 back=hp,op", "damage Bo 3"],
        pool("hp"),
        3,
        0,
    ),
    (
        "front_cap",
        1,
        {},
        ["option back_line ordered", "lines Bo back=hp", "damage Bo 3"],
        pool("hp"),
        3,
        1,
    ),
    ("front_fill", "yes", {"op": 1, "hp": 9}, ["damage Bo 1"], pool("hp"), 9, 8),
    ("offing", 2, {}, [], status, [], ["cloaked"]),
    ("batch", "all", {}, [ATTACK + "10"], lambda game: game.active, "Bo", "Ana"),
    ("free_op", "soak", {"op": 9}, [ATTACK + "5"], pool("op"), 9, 5),
    ("concealment", "roll", CONCEALED, ["round cover=4"], pool("defence_ap"), 1, 3),
    ("concealment", "roll", CONCEALED, ["round cover=6"], pool("defence_ap"), 1, 0),
    (
        "concealment",
        "roll",
        CONCEALED,
        ["option theatre space", "round cover=4"],
        pool("defence_ap"),
        2,
        4,
    ),
    ("movement", "mp", {}, ["Bo: move side"], pool("ap"), 1, 0),
    (
        "space_delay",
        "hexes",
        CONCEALED,
        ["option theatre space", "Bo: attack Ana", "round"],
        status,
        [],
        ["revealing", "concealed"],
    ),
    ("offing_reveals", "yes", CONCEALED, ["option offing 5"], status, ["concealed"], []),
    (
        "offing_reveals",
        "yes",
        {"cloaked": True},
        ["option offing 5", "cloak Bo off", "set Bo dark=yes"],
        status,
        ["dark"],
        [],
    ),
    ("terrain_multiplier", "yes", {"terrain": 50}, [ATTACK + "10"], last("base"), 5, 2),
    (
        "prisoner_morale",
        "yes",
        {},
        [YIELD, "press Bo roll=9 refuse=yes morale=6"],
        status,
        ["prisoner", "defiant"],
        ["pressed"],
    ),
    ("surrender_loss", 3, {}, [YIELD], pool("op"), 0, 1),
    ("surrender_gain", 1, {}, [YIELD], pool("op", "Ana"), 9, 5),
    ("cloak_cap", 3, {"cloaked": True}, ["round", "round"], pool("defence_ap"), 6, 3),
    ("naturals", "yes", {}, [ATTACK + "1 dm=-9"], last("outcome"), "suppressed", "hit"),
    ("naturals", "yes", {}, [ATTACK + "10 dm=9"], last("outcome"), "hit", "miss"),
    (
        "naturals",
        "yes",
        {"recon": 12},
        ["Bo: check recon roll=10"],
        last("outcome"),
        "success",
        "failure",
    ),
    ("followup_penalty", 2, {}, [ATTACK + "10", "hold", ATTACK + "10"], last("level"), 4, 2),
]


@pytest.mark.parametrize("case", CASES, ids=[case[0] for case in CASES])
def test_it_changes_the_outcome(case):
    name, value, bo, lines, measure, without, with_it = case
    assert measure(duel(bo=bo).do(*lines)) == without
    assert measure(duel(bo=bo).do(f"option {name} {value}", *lines)) == with_it


def test_no_world_rule_is_left_out():
    assert {case[0] for case in CASES} == {spec.name for spec in specs(WorldRules).values()}


def test_a_hex_gives_its_own_percentage():
    drawing = field(6, 2, E1="7", F1="150%")
    for at, base in [("E1", 3), ("F1", 7), ("D1", 5)]:
        game = duel({"at": "A1"}, {"at": at}, map=drawing, options={"terrain_multiplier": True})
        assert game.do(ATTACK + "10").last["base"] == base


def test_a_change_leaves_the_past_as_it_was():
    game = duel(bo=CONCEALED, options={"theatre": "space"})
    assert status(game.do("Bo: attack Ana roll=10", "option space_delay hexes", "round")) == []


@pytest.mark.parametrize("written", [{"offing": 2}, {"options": {"offing": 2}}])
def test_the_offing_is_one_rule_wherever_it_is_written(written):
    game = duel({"at": "A1"}, {"at": "E1"}, map=field(8, 2), **written)
    assert (game.board("crew").map.columns, game.status("Bo")) == (3, ["cloaked"])
    game.do("option offing none", "add Cy side=crew", "round")
    assert (game.board("crew").map.columns, game.status("Bo")) == (8, [])


def test_where_the_offing_reveals_nobody_is_told_that_it_is_hidden():
    game = duel(CONCEALED, options={"offing_reveals": True}).do("round", "round", "round")
    assert game.status("Ana", "crew") == game.status("Bo") == []
    assert "cannot hide" in game.refusal("Bo: hide")
    assert "revealed" not in game.do("Ana: attack Bo roll=10").said
