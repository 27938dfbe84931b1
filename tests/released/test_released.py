"""What each release stored still opens, and what it offered is still there.

`record.py` wrote the folders here. Saves are by format, in `tests/fixtures`.
"""

import inspect
import json
import shutil
from functools import reduce
from importlib import import_module

import pytest

from tests.fixtures.test_fixtures import within
from tests.released import record
from tests.released.record import HERE, SAMPLES, tracker
from tests.test_new_rule_set import run_the_contract_suite_on

RELEASES = sorted(path.parent for path in HERE.glob("*/offered.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
every_sample = pytest.mark.parametrize("sample", SAMPLES)


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def assert_prints(expected, *arguments):
    assert within(json.loads(tracker(*arguments, "--json")), expected) == expected


def missing(then, now):
    return {
        name: lost for name, all_ in then.items() if (lost := set(all_) - set(now.get(name, ())))
    }


@every_sample
def test_an_exported_encounter_opens_undoes_to_its_start_and_plays_on(release, sample):
    expected = recorded(release, "stored")[sample]
    tracker("new", sample, "--from", release / f"exports/{sample}.json")
    assert_prints(expected["board"], "show", sample)
    assert_prints(expected["log"], "log", sample)
    tracker("do", sample, "redo", "round", "auto", "undo 3")
    assert_prints(expected["start"], "do", sample, f"undo {expected['done']}")
    assert_prints(expected["board"], "do", sample, f"redo {expected['done']}")


@every_sample
def test_an_exported_scenario_and_roster_give_the_same_units(release, sample):
    expected = recorded(release, "stored")[sample]
    assert_prints(expected["scenario"], "check", release / f"exports/{sample}.yaml")
    assert_prints(expected["sheet"], "import", release / f"exports/{sample}.csv")


@every_sample
def test_its_library_gives_the_same_units(release, sample, home):
    expected = recorded(release, "stored")[sample]
    shutil.copytree(release / "library", home / "library")
    tracker("new", "kept", "--rules", SAMPLES[sample], "--seed", 1)
    assert_prints(expected["kept"], "do", "kept", *expected["commands"])


def test_its_subcommands_and_flags_are_there(release):
    assert missing(recorded(release, "offered")["shell"], record.shell_surface()) == {}


def test_its_commands_fields_and_world_rules_are_there(release):
    then = recorded(release, "offered")["rules"]
    assert missing(then, {each: record.vocabulary(each) for each in then}) == {}


def test_its_json_keys_are_there(release):
    assert missing(recorded(release, "offered")["json"], record.json_keys()) == {}


def test_its_python_names_take_the_same_arguments(release):
    for name, parameters in recorded(release, "offered")["python"].items():
        module, _, path = name.partition(":")
        thing = reduce(getattr, path.split("."), import_module(module))
        if parameters is not None:
            now = inspect.signature(thing)
            by_place = [key for key, kind, _ in parameters if kind.startswith("POSITIONAL")]
            assert list(now.parameters)[: len(by_place)] == by_place, name
            for only_required in (True, False):
                given = [p for p in parameters if p[2] or not only_required]
                now.bind(
                    *(key for key, kind, _ in given if kind.startswith("POSITIONAL")),
                    **{key: None for key, kind, _ in given if kind == "KEYWORD_ONLY"},
                )


def test_its_brawl_runs_unchanged(release, tmp_path):
    done = run_the_contract_suite_on(release / "brawl.txt", tmp_path)
    assert done.returncode == 0, done.stdout
