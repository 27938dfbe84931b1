"""A whole encounter as one file."""

import json

import pytest
from msgspec.structs import replace

from tests.support import saved
from tracker.encounter import Encounter
from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.order import Order
from tracker.engine.state import Event
from tracker.exports import export, write_export
from tracker.files import opening
from tracker.files.opening import open_file
from tracker.storage.by_name import Saves
from tracker.storage.documents import SavedCommand, Stack

DUEL = "{rules: uwom, units: [{name: Ana, side: a, hp: 99}, {name: Bo, side: b}]}"


@pytest.fixture
def elsewhere(tmp_path):
    return Saves(tmp_path / "elsewhere")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "fight.json"


def played(commands):
    fight = saved(DUEL, "Duel", interactive=True)
    for _ in range(commands):
        fight.do("damage Ana 1")
    return fight


def test_history_redo_and_the_open_question_all_travel(elsewhere, file):
    fight = played(60)
    fight.do("undo 28")
    fight.do(Order("attack", guided=True))
    write_export(file, export(fight, "encounter"))
    copy = Encounter(open_file(file, elsewhere), interactive=True)
    assert copy.name == "Duel"
    assert copy.waiting.question.prompt == fight.waiting.question.prompt
    for line in "redo 28", "undo 60", "roll 9d20":
        fight.do(line), copy.do(line)
        assert (copy.fight, list(copy.log())) == (fight.fight, list(fight.log()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_opens_reformatted_and_under_a_free_name(file, encoding):
    bundle = json.loads(export(played(1), "encounter"))
    file.write_text(json.dumps(bundle, indent=2), encoding=encoding)
    assert open_file(file, Saves()).read().name == "Duel 2"
    assert open_file(file, Saves(), "Mine").read().name == "Mine"


def test_a_scenario_opens_under_its_title_or_else_its_files_name(tmp_path):
    (path := tmp_path / "ford.yaml").write_text(DUEL)
    assert [open_file(path, Saves()).read().name for _ in "ab"] == ["ford", "ford 2"]
    path.write_text("{name: The ford, rules: uwom}")
    assert open_file(path, Saves()).read().name == "The ford"


def test_ten_thousand_commands_fit_though_a_scenario_that_size_is_refused(elsewhere, file):
    fight = played(0)
    [(_, first)] = fight.save.history.newest_first(fight.head.done)
    entries = [first, *[SavedCommand([Event("x" * 600)], [])] * 10_000]
    fight.head = replace(fight.head, done=Stack(len(entries), None, entries))
    write_export(file, export(fight, "encounter"))
    assert file.stat().st_size > limits.FILE_BYTES
    assert Encounter(open_file(file, elsewhere)).commands_done == 10_000
    file.write_text(DUEL + " " * limits.FILE_BYTES)
    with pytest.raises(Refusal, match="larger than 5 MB"):
        open_file(file, elsewhere)


def test_a_file_past_the_limit_is_refused(elsewhere, file, monkeypatch):
    monkeypatch.setattr(opening, "BUNDLE_BYTES", 1_000_000)
    file.write_text(export(played(0), "encounter") + " " * 1_000_000)
    with pytest.raises(Refusal, match="larger than 1 MB"):
        open_file(file, elsewhere)


def test_a_damaged_history_exports_what_survives(elsewhere, file):
    fight = played(55)
    next(fight.save.history.folder.glob("done-000026-*")).write_text("")
    write_export(file, export(fight, "encounter"))
    copy = Encounter(open_file(file, elsewhere))
    assert [each.event for each in copy.log()] == [each.event for each in fight.log()]
    assert (copy.fight, copy.commands_done) == (fight.fight, 30)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda head: head.update(format=99, state="?"), "format 99.*Upgrade"),
        (lambda head: head.update(format=0), "no known format"),
        (lambda head: head.update(rules="chess"), "Unknown rule set"),
        (lambda head: head.pop("done"), "garbled"),
        (lambda head: head["done"]["top"].pop(), "history is missing"),
        (lambda head: head["done"].update(sealed="../../x"), "history is missing"),
        (lambda head: head["state"].update(active="u9"), "garbled"),
        (lambda head: head["state"].update(round="one"), "garbled"),
        (lambda head: head["state"]["units"]["u1"].update(hp=5), "does not lead to its state"),
        (lambda head: head["state"]["units"]["u1"].update(name="\x1b[2J"), "control characters"),
        (lambda head: head["done"]["top"][1].update(changes=[["=", ["x", "y"]]]), "garbled"),
        (lambda head: head["done"]["top"][1].update(changes=[[]]), "garbled"),
    ],
)
def test_a_spoilt_file_is_refused_and_leaves_nothing(elsewhere, file, spoil, reason):
    bundle = json.loads(export(played(2), "encounter"))
    spoil(bundle["tracker_encounter"])
    file.write_text(json.dumps(bundle))
    with pytest.raises(Refusal, match=f"fight.json.*{reason}"):
        open_file(file, elsewhere)
    assert elsewhere.listings() == []


def test_a_file_cut_short_anywhere_is_refused(elsewhere, file):
    text = export(played(2), "encounter").strip()
    for length in range(0, len(text), 37):
        file.write_text(text[:length])
        with pytest.raises(Refusal):
            open_file(file, elsewhere)


def test_a_stray_id_in_the_past_is_refused(elsewhere, file):
    fight = played(0)
    gone = list(fight.fight.units)[-1]
    fight.do(f"remove #{gone}")
    bundle = json.loads(export(fight, "encounter"))
    changes = bundle["tracker_encounter"]["done"]["top"][-1]["changes"]
    [removed] = [change[3] for change in changes if change[:2] == ["-", ["units", gone]]]
    removed["id"] = "nobody"
    file.write_text(json.dumps(bundle))
    with pytest.raises(Refusal, match="filed under another's id"):
        open_file(file, elsewhere)
