"""Counting outcomes, and reporting them."""

import pickle

import pytest
from rich.cells import cell_len

from tests.simulation.duel import AL, BO
from tracker.simulation.findings import Findings
from tracker.simulation.report import in_ascii, report
from tracker.simulation.tally import Tally
from tracker.simulation.trial import Outcome, Plan
from tracker.simulation.variants import read_variants


def tally_of(outcomes, numbers=None):
    tally = Tally()
    for number in range(len(outcomes)) if numbers is None else numbers:
        tally.count(number, outcomes[number])
    return tally


def win(side, rounds):
    return Outcome("win", side, rounds, frozenset(["u2" if side == "crew" else "u1"]))


def findings(start, outcomes, *vary, fights=None):
    fight = start.open(0, {})
    variants = read_variants(start.rules, fight, vary)
    plan = Plan(start, variants, fights or len(outcomes), seed=5)
    return Findings(plan, fight, [tally_of(outcomes) for _ in variants])


@pytest.mark.parametrize(
    ("wins", "fights", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_the_interval_is_wilsons(wins, fights, interval):
    assert tally_of([win("crew", 1)] * fights).interval(wins) == pytest.approx(interval, abs=1e-4)


def test_a_tally_is_the_same_however_the_fights_were_shared():
    outcomes = [
        win("crew", n % 7) if n % 2 else Outcome("fault", fault=str(n % 46)) for n in range(99)
    ]
    merged = Tally()
    for first in (2, 0, 1):
        merged.merge(tally_of(outcomes, range(first, 99, 3)))
    assert merged == tally_of(outcomes)
    assert list(merged.faults.values()) == list(range(0, 20, 2))


def test_a_tally_does_not_grow_with_the_fights():
    outcomes = [Outcome("fault", fault=f"{n:05}") if n % 2 else win("crew", 3) for n in range(4000)]
    assert len(pickle.dumps(tally_of(outcomes))) == len(pickle.dumps(tally_of(outcomes[:600])))


def test_the_report(origin):
    outcomes = [win("crew", 2)] * 5 + [win("gang", 4)] * 3 + [Outcome("stalemate")] * 2
    assert in_ascii(report(findings(origin(AL, BO), outcomes))).splitlines() == [
        "UWoM - 10 fights - seed 5",
        "",
        "Wins, with 95% confidence intervals",
        "  crew                     50.0% (23.7-76.3)",
        "  gang                     30.0% (10.8-60.3)",
        "  stalemate                20.0%",
        "",
        "Rounds to a result (it is a stalemate after 100)",
        "  median                  2",
        "  2                        50.0% " + "#" * 42,
        "  3                         0.0%",
        "  4                        30.0% " + "#" * 25,
        "",
        "Chance of going down",
        "  Al                       30.0%",
        "  Bo                       50.0%",
        "",
        "These figures assume the tracker's simple tactics. People who plan, bluff",
        "and run away will do differently.",
    ]


@pytest.mark.parametrize(
    "vary", [[], ["mode=d20,pools"], ["hp_per_die=1,2,3,4", "tactic=cautious"]]
)
def test_the_report_fits_76_columns_whatever_it_holds(origin, vary):
    start = origin(AL | {"name": "勇者" * 40}, BO | {"side": "long " * 20})
    outcomes = [win("crew", n) for n in range(1, 101)] * 9 + [Outcome("fault", fault="勇 " * 90)]
    text = report(findings(start, outcomes, *vary))
    assert max(map(cell_len, text.splitlines())) <= 76
    assert "100.0% (99.6–100.0)" in text
    assert in_ascii(report(findings(start, outcomes, *vary))).isascii()


def test_a_fault_is_given_with_its_seed_and_left_out_of_the_rates(origin):
    found = findings(origin(AL, BO), [win("crew", 1), Outcome("fault", fault="deadlock")])
    seed = found.plan.seed_of(1)
    assert f"Seed {seed}: deadlock" in report(found)
    assert found.to_json()["faults"] == [{"fault": "deadlock", "seed": seed}]
    assert found.to_json()["win_rates"]["crew"]["rate"] == 1
    assert found.plan._replace(seed=seed).seed_of(0) == seed


def test_there_is_a_report_before_any_fight_has_ended(origin):
    found = findings(origin(AL, BO), [], fights=50)
    assert report(found) == "UWoM · stopped after 0 of 50 fights · seed 5"
    assert found.to_json()["wins"] == {"crew": 0, "gang": 0}
