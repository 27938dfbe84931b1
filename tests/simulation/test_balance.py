"""`tracker balance`. In `duel.py`'s terms, Al alone and first beats N foes with an exact chance."""

import json
import os
import signal
import subprocess
import sys
from math import prod

import pytest

from tests.contract.walking import SAMPLES
from tests.simulation.duel import AL, BO, FIRST
from tests.support import saved, shell
from tracker.simulation.balance.ladder import Ladder
from tracker.simulation.balance.opposition import Opposition
from tracker.simulation.balance.search import Search
from tracker.simulation.origins import Saved, read_origin
from tracker.simulation.trial import Plan
from tracker.simulation.variants import Variant
from tracker.simulation.workers import Workers

HERO, RAT = AL | FIRST | {"chance": 100}, BO | {"name": "Rat", "chance": 5, "initiative": 1}


def balance(*arguments):
    return json.loads(shell("balance", *arguments, "--json").stdout)


def exact(rats):
    """Al fells one each round, and each of the rest then has one chance in twenty."""
    return prod(0.95**left for left in range(rats))


@pytest.mark.parametrize("present", [1, 12])
def test_it_finds_the_number_with_the_nearest_exact_chance(write, home, present):
    path = write(HERO, RAT | {"count": present}, mode="percentile")
    found = balance(path, "--side", "crew", "--win", round(100 * exact(5)))
    assert (found["counts"], found["present"]) == ({"Rat": 5}, {"Rat": present})
    assert found["low"] < exact(5) < found["high"] < found["low"] + 0.101
    assert found["down"]["Al"] == pytest.approx(1 - found["rate"])
    assert [each["counts"]["Rat"] for each in found["neighbours"]] == [4, 6]
    assert (found["near"], found["complete"], home.exists()) == (True, True, False)


def test_cores_change_nothing_and_the_figure_is_not_from_the_seeds_that_chose_it(write):
    path = write(HERO, RAT | {"count": 5}, mode="percentile")
    found = balance(path, "--win", "60%", "--jobs", 1)
    assert balance(path, "--win", 60, "--jobs", 3) == found
    same_seeds = json.loads(shell("simulate", path, "-n", found["fights"], "--json").stdout)
    assert same_seeds["win_rates"]["crew"]["rate"] != found["rate"]


def test_it_says_when_no_number_gets_near_and_stops_sampling_early(write):
    doomed = write(AL | {"chance": 0}, BO | {"count": 3}, mode="percentile")
    text = " ".join(shell("balance", doomed, "--win", 50).stdout.split())
    assert "No number gets near 50%. Even against 1 × Bo, crew wins 0%." in text
    harmless = write(HERO | {"count": 4}, RAT | {"chance": 0}, mode="percentile")
    safe = balance(harmless, "--win", 50)
    assert (safe["counts"], safe["rate"], safe["near"]) == ({"Rat": 50}, 1, False)
    assert safe["played"] < 200


def test_a_saved_party_is_taken_as_it_stands_and_the_numbers_are_one_step():
    units = [HERO | {"hp": 30}, RAT | {"count": 2, "damage": "1d4"}]
    encounter = saved({"rules": "uwom", "options": {"mode": "percentile"}, "units": units})
    encounter.do("damage Al 29")
    assert balance("fight", "--win", 60)["counts"] == {"Rat": 5}
    encounter.refresh()
    assert len(encounter.fight.units) == 3
    assert "Rat 5" in shell("balance", "fight", "--win", 60, "--apply").stderr
    encounter.refresh()
    assert len(encounter.fight.units) == 6
    encounter.do("undo")
    assert len(encounter.fight.units) == 3


def test_the_rank_and_file_change_first_and_no_follower_loses_its_leader(origin):
    band = [BO | {"name": name, "count": n} for name, n in [("Rat", 4), ("Dog", 2)]]
    units = [band[0], band[1] | {"leader": "Boss"}, BO | {"name": "Boss", "hero": True}]
    rungs = Ladder(Opposition(origin(AL, *units), "crew")).rungs
    assert rungs[:3] == [(0, 0, 1), (1, 0, 1), (1, 1, 1)]
    assert {(2, 1, 1), (4, 2, 1), (8, 4, 1)} < set(rungs)
    assert list(map(sum, rungs)) == list(range(1, 51))


def test_entries_of_one_name_are_told_apart(origin):
    kinds = Opposition(origin(AL, BO | {"count": 2}, BO | {"hp": 2}), "crew").kinds
    assert [(each.name, len(each.units)) for each in kinds] == [("Bo", 2), ("Bo (2)", 1)]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.id)
def test_every_sample_can_have_more_and_fewer_as_a_file_or_saved(sample):
    scenario = read_origin(sample.path)
    for origin in (scenario, Saved.of(scenario.rules, scenario.open(1, {}))):
        opposition = Opposition(origin, None)
        rungs = Ladder(opposition).rungs
        for counts in (rungs[0], rungs[rungs.index(opposition.present) + 3]):
            fight = opposition.with_numbers(counts).open(2, {})
            assert sum(unit.side != opposition.side for unit in fight.units.values()) == sum(counts)
            assert list(origin.rules.faults(fight)) == []


def test_what_cannot_be_balanced_is_refused(write):
    def refusal(*arguments):
        return shell("balance", *arguments, status=1).stderr

    assert "at least 1" in refusal("duel", "--win", 0)
    assert "at most 99" in refusal("duel", "--win", 100)
    assert "Unknown side 'crew'" in refusal("duel", "--win", 50, "--side", "crew")
    assert "crew has no opposition" in refusal(write(AL), "--win", 50)
    assert "saved encounter" in refusal("duel", "--win", 50, "--apply")


def test_an_interrupt_reports_the_nearest_so_far():
    arguments = ["balance", "squad", "--win", "50", "--json", "--until-input-ends"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "tracker", *arguments], text=True, **pipes) as run:
        while "Nearest so far" not in (line := run.stderr.readline()):
            assert line
        os.kill(run.pid, signal.SIGINT)
        found = json.loads(run.communicate(timeout=60)[0])
    assert (run.returncode, found["complete"]) == (130, False)
    assert 0 <= found["rate"] <= 1


def test_it_says_when_the_opposition_is_not_all_on_one_side(write):
    path = write(HERO, RAT, RAT | {"name": "Cat", "side": "cats"}, mode="percentile")
    assert "and cats are different sides" in shell("balance", path, "--win", 90).stdout


def test_stopped_as_it_begins_to_confirm_it_keeps_its_surer_figure(origin):
    fight = origin(HERO, RAT | {"count": 5}, mode="percentile")
    search = Search(Opposition(fight, None), 0.55, Plan(fight, [Variant(())], 0, 1, 50))

    def confirming():
        return bool(search.confirmations and search.confirmations[0].tally.sound)

    with Workers(1, confirming) as workers:
        search.run(workers, lambda: None)
    assert not search.complete
    assert search.pick.tally.sound > search.confirmations[0].tally.sound > 0
