"""Single fights: how they end, and the faults that they find."""

from collections import Counter

import pytest

from tests.simulation.duel import AL, BO, FIRST
from tests.support import Game, saved
from tracker.engine.order import make_order
from tracker.files.shipped import samples
from tracker.rules.uwom import RULES
from tracker.simulation.origins import Saved, read_origin
from tracker.simulation.trial import Plan, play
from tracker.simulation.variants import Variant


def outcomes(origin, count, **terms):
    plan = Plan(origin, [Variant()], count, **terms)
    return [play(plan, Variant(), plan.seed_of(number)) for number in range(count)]


@pytest.mark.parametrize("sample", samples(), ids=lambda each: f"{each.rules}-{each.id}")
def test_every_sample_plays_without_a_fault(sample):
    found = outcomes(read_origin(sample.path), 3, check=True)
    assert [each.fault for each in found if each.end == "fault"] == []
    assert any(each.end == "win" for each in found)


def test_a_fight_is_the_one_that_auto_plays_from_the_same_seed():
    path = next(each.path for each in samples() if each.id == "toll-bridge")
    outcome = outcomes(read_origin(path), 1, seed=77)[0]
    game = Game(path.read_text(), seed=77)
    while not (game.fight.round_over and game.fight.round == outcome.rounds):
        game.do("next" if game.fight.round_over else "auto")
    units = game.fight.units.values()
    assert {unit.id for unit in units if unit.defeated} == outcome.down
    assert {unit.side for unit in units if not unit.defeated} == {outcome.winner}


def test_initiative_is_rolled_afresh_for_each_fight(origin):
    sure = {"chance": 100}
    found = outcomes(origin(AL | sure, BO | sure, mode="percentile"), 3600)
    # Al is listed first, and so takes the ties: 21 of the 36 throws.
    assert Counter(each.winner for each in found)["crew"] == pytest.approx(2100, abs=100)


def test_a_fight_that_nobody_can_win_is_a_stalemate(origin):
    found = outcomes(origin(AL | {"ac": 99}, BO | {"ac": 99}), 1, round_limit=7)
    assert (found[0].end, found[0].rounds) == ("stalemate", 7)


def test_hidden_units_do_not_make_a_stalemate(origin):
    hidden = {"hidden": True}
    assert {each.end for each in outcomes(origin(AL | hidden, BO | hidden), 20)} == {"win"}


def test_a_hidden_unit_keeps_its_ambush(origin):
    sure = {"chance": 100}
    fight = origin(AL | sure | FIRST, BO | sure | {"hidden": True}, mode="percentile")
    assert {each.winner for each in outcomes(fight, 20)} == {"gang"}


def test_a_saved_encounter_goes_on_from_where_it_stands():
    encounter = saved({"rules": "uwom", "units": [AL | FIRST, BO]})
    for line in ["round", "round", "next", "set Al auto_strike=yes"]:
        encounter.do(line)
    assert {each[:3] for each in outcomes(Saved.of(encounter.rules, encounter.fight), 20)} == {
        ("win", "gang", 1)
    }
    encounter.do("undo")
    assert {each.winner for each in outcomes(Saved.of(encounter.rules, encounter.fight), 20)} == {
        "crew",
        "gang",
    }


def overdraws(fight, unit):
    unit.focus = -1
    return make_order("next")


def kills_everybody(fight, unit):
    return make_order("damage", units="crew,gang", amount=1)


def test_a_fight_with_nobody_left_is_a_draw(origin, monkeypatch):
    monkeypatch.setitem(RULES.tactics, "aggressive", kills_everybody)
    assert outcomes(origin(AL, BO), 1)[0][:4] == ("draw", "", 1, {"u1", "u2"})


@pytest.mark.parametrize(
    ("tactic", "fault"),
    [
        (lambda fight, unit: 1 / 0, "crash: ZeroDivisionError('division by zero') in test_trial"),
        (lambda fight, unit: make_order("recover"), "refusal: Al has not lost its weapon."),
        (lambda fight, unit: make_order("note", text="hm"), "deadlock: a round never ends"),
        (overdraws, "broken invariant: Al's focus is -1"),
    ],
)
def test_a_mistake_in_a_rule_set_is_a_fault(origin, monkeypatch, tactic, fault):
    monkeypatch.setitem(RULES.tactics, "aggressive", tactic)
    assert outcomes(origin(AL | FIRST, BO), 1, check=True)[0].fault.startswith(fault)


def test_a_round_in_which_nobody_is_due_is_a_deadlock(origin, monkeypatch):
    monkeypatch.setattr(type(RULES), "due", lambda *_: None)
    assert "nobody is due" in outcomes(origin(AL, BO), 1)[0].fault
