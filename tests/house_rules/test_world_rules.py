"""Every number and table of every game can be changed."""

import os
import random
from contextlib import suppress

import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES
from tests.kit.armoury import every_game, scenario
from tests.support import Game, everything_seen
from tracker.engine.bookkeeping.world_rules import world_rules
from tracker.engine.errors import Refusal
from tracker.engine.order import make_order

LONG = os.environ.get("TRACKER_LONG") == "1"
ODD = ["0", "1", "-1", "3", "100", "1000", "none", "x", "0.5", "1, 2"]


def values(game):
    return {each.name: each.value for each in world_rules(game.rules, game.fight)}


@every_game
def test_each_takes_the_value_that_it_shows(rules):
    game = Game(scenario(rules))
    before = values(game)
    for name, value in before.items():
        game.do(make_order("option", name=name, value=value))
    assert (values(game), game.fight.amendments) == (before, "")


@pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)
def test_an_odd_value_is_refused_or_can_be_played(sample):
    chance, start = random.Random(sample.id), Game(sample.path.read_text())
    changes = [(e.name, v) for e in world_rules(start.rules, start.fight) for v in e.choices or ODD]
    accepted = 0
    for name, value in changes if LONG else chance.sample(changes, 12):
        game = Game(sample.path.read_text())
        with suppress(Refusal):
            game.do(make_order("option", name=name, value=value))
            accepted += 1
            for _ in range(12):
                game.do("next" if game.fight.round_over else "auto")
            everything_seen(game, None)
    assert accepted


def test_a_table_is_changed_by_the_row_or_whole():
    game = Game(scenario("snapshot")).do('option cost "aimed 6, snap 3"', "option cost.hand 2")
    assert [values(game)[f"cost.{each}"] for each in ("aimed", "snap", "hand")] == ["6", "3", "2"]


def test_a_row_that_was_added_can_be_taken_out_and_the_books_own_cannot():
    game = Game(scenario("snapshot")).do("option new_actions.pray 3")
    assert "new_actions.pray" not in values(game.do("option new_actions.pray none"))
    assert "not taken out" in Game(scenario("tne")).refusal("option locations.head none")


def test_a_table_cannot_lose_a_location_that_is_wounded():
    game = Game(scenario("tne")).do("set Bo left-arm=3")
    assert "wounded in the left-arm" in game.refusal('option bodies.biped "head, chest"')


def test_two_fights_do_not_share_a_number():
    one, other = Game(scenario("d10")), Game(scenario("d10"))
    one.do("option ap_per_round 5", "round")
    assert one.pools("Bo")["ap"] == other.do("round").pools("Bo")["ap"] + 3
