"""Whatever a file holds, reading it gives a result or a refusal. TRACKER_LONG=1 tries far more."""

import json
import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import saved
from tracker.encounter import Encounter
from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.text import clean
from tracker.engine.tree.yaml import parse_yaml
from tracker.exports import export
from tracker.files.csv_cells import guard, unguard
from tracker.files.importers import import_text
from tracker.files.library_file import read_library_file
from tracker.files.opening import open_file
from tracker.files.reading import decode
from tracker.files.scenario import open_scenario, parse_scenario
from tracker.files.shipped import samples
from tracker.files.writing import to_yaml
from tracker.rules import load_rules
from tracker.storage.by_name import Saves

LONG = os.environ.get("TRACKER_LONG") == "1"
fuzz = settings(max_examples=2_000 if LONG else 25)
FIXTURES = {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parent / "fixtures").iterdir())
}
PIECES = [*"\n\t ,;:-|\"'[]{}()#&*!=0²٣\\\x1b\0", ": ", "- ", "<<: ", "&a ", "*a", "---\n", "```\n"]
PIECES += ["-1", "1e999", "9" * 5000, "null", "777777", "1d0", "name", "count: ", "\\ud800"]

scalars = st.sampled_from(["", "0", "-3", "2.5", "x", "yes", "9" * 30, "\x1b[2J", "{", "²"])
trees = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "value", "party", "2", ""]), inner, max_size=3)
    ),
    max_leaves=5,
)


@st.composite
def retyped(draw, text):
    """The text after a few slips of the hand."""
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        piece = draw(st.sampled_from(PIECES) | st.text(max_size=3))
        text = text[:start] + piece + text[start + draw(st.integers(0, 12)) :]
    return text


@st.composite
def reshaped(draw, tree):
    """Well-formed, but with something else in one place."""
    if not tree or not isinstance(tree, dict | list) or draw(st.integers(0, 7)) == 7:
        return draw(trees)
    copy = tree.copy()
    key = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    copy[key] = draw(reshaped(copy[key]))
    return copy


def spoilt(name):
    text = FIXTURES[name]
    if name.endswith(".json"):
        return retyped(text) | reshaped(json.loads(text)).map(json.dumps)
    if name.endswith(".md"):
        return retyped(text) | reshaped(parse_yaml(text.split("```")[1][10:])).map(to_yaml)
    if name.endswith(".yaml"):
        return retyped(text) | reshaped(parse_yaml(text)).map(to_yaml)
    return retyped(text)


def try_import(text, rules=None):
    """What is imported must be printable, and must open from what was printed."""
    try:
        imported = import_text(text, rules=rules)
    except Refusal as refusal:
        assert "\x1b" not in str(refusal)
        return
    assert imported.remarks == [clean(each) for each in imported.remarks]
    printed = to_yaml(imported.scenario).encode().decode()
    assert parse_scenario(printed, seed=0).fight == open_scenario(imported.scenario, seed=0).fight


@pytest.mark.parametrize("name", sorted(set(FIXTURES) - {"library.yaml"}))
@fuzz
@given(data=st.data())
def test_each_importer(name, data):
    try_import(data.draw(spoilt(name)))


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        *(("fifth", name) for name in ("improved.json", "ambush.md")),
        *(("cepheus", name) for name in ("twodsix.json", "mgt2e.json", "records.json", "crew.txt")),
    ],
)
@fuzz
@given(data=st.data())
def test_each_importer_into_a_written_game(rules, name, data):
    try_import(data.draw(spoilt(name)), rules)


@fuzz
@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode))
def test_any_bytes(data):
    with suppress(Refusal):
        try_import(text := decode(data))
        parse_scenario(text)


@pytest.mark.parametrize("sample", samples(), ids=lambda each: each.id)
@fuzz
@given(data=st.data())
def test_the_scenario_reader(sample, data):
    text = sample.path.read_text(encoding="utf-8")
    with suppress(Refusal):
        parse_scenario(data.draw(retyped(text) | reshaped(parse_yaml(text)).map(to_yaml)), seed=0)


@fuzz
@given(text=spoilt("library.yaml"))
def test_a_library_file_never_even_refuses(tmp_path, text):
    (path := tmp_path / "mine.yaml").write_bytes(text.encode())
    _, problems = read_library_file(path, load_rules("ugm"))
    assert all(each.startswith(str(path)) for each in problems)


def test_an_exported_encounter_that_opens_can_be_undone_and_shown(tmp_path):
    fight = saved(FIXTURES["ford.yaml"])
    for line in "damage Guard1 3", "next", "add Bo", "undo":
        fight.do(line)
    text, path = export(fight, "encounter"), tmp_path / "fight.json"

    @fuzz
    @given(retyped(text) | reshaped(json.loads(text)).map(json.dumps))
    def check(spoilt_text):
        path.write_bytes(spoilt_text.encode())
        try:
            copy = Encounter(open_file(path, Saves()))
        except Refusal:
            return
        redos = copy.head.undone.depth
        for line in ["redo"] * redos + ["undo"] * (copy.commands_done + redos):
            copy.do(line)
            assert export(copy, "report")

    check()


@fuzz
@given(st.text().map(clean) | st.text("'=+-@017Ee", max_size=4))
def test_text_survives_yaml_and_a_spreadsheet(text):
    assert parse_yaml(to_yaml({"notes": text, "list": [text]})) == {"notes": text, "list": [text]}
    assert unguard(guard(text)) == text


STARTS = ["", "Ana 777777\n", "Name,UPP,Skills\nAna,777777,", '{"a":', "creatures:\n - ", "units: "]
RUNS = [" ", "\n", "a-1 ", "(", "1", ", ", '"', "#", "a" * 9_000 + "\n", "-1 (" * 2_000 + "\n"]


@pytest.mark.parametrize("start", STARTS)
def test_no_run_of_one_thing_blows_up(start):
    """Untimed, but a pattern that took quadratic time over 5 MB would run for hours."""
    size = limits.FILE_BYTES - 100 if LONG else 20_000
    for run in RUNS:
        with suppress(Refusal):
            import_text(start + run * (size // len(run)))
