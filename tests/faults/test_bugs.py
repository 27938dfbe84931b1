"""A bug in a rule changes nothing, and its details go to a file that the message names."""

import tempfile
from pathlib import Path

import pytest

from tests.faults.fights import ana, exactly, files, noted, reopened
from tracker.crashes import Bug, report
from tracker.engine.state import Event
from tracker.rules import load_rules


def details(message):
    return Path(message.partition("The details are in ")[2]).read_text()


def raising(error):
    def bug(fight, table):
        fight.round = 99
        raise error

    return bug


BUGS = {
    "KeyError": raising(KeyError("ghost")),
    "PermissionError": raising(PermissionError(13, "not the save's disk")),
    "RecursionError": raising(RecursionError()),
    "StopIteration": raising(StopIteration()),
    "Expected `int`": lambda fight, table: setattr(fight, "round", "two"),
    "unsupported": lambda fight, table: table.record(outcome=object()),
    "surrogates": lambda fight, table: table.say("\udc80"),
    "Invalid enum": lambda fight, table: table.events.append(Event("x", tone="purple")),
}


@pytest.mark.parametrize("symptom", BUGS)
def test_a_bug_in_a_rule_changes_nothing(monkeypatch, symptom):
    encounter = noted(25)  # the next command would seal a segment
    before = exactly(encounter), files(encounter.save.folder)
    with monkeypatch.context() as patch:
        patch.setattr(encounter.rules, "settle", BUGS[symptom])
        with pytest.raises(Bug, match="Nothing changed") as caught:
            encounter.do("set Ana notes=never")
    assert symptom in details(str(caught.value))
    assert "never" in details(str(caught.value))
    assert (exactly(encounter), files(encounter.save.folder)) == before
    encounter.do("set Ana notes=mended")
    assert ana(reopened()).notes == "mended"


def test_a_bug_after_an_answer_leaves_the_question_waiting(monkeypatch):
    encounter = noted(0, interactive=True)
    encounter.do("damage Bo")
    with monkeypatch.context() as patch:
        patch.setattr(encounter.rules, "settle", BUGS["KeyError"])
        with pytest.raises(Bug):
            encounter.answer("1")
    assert encounter.answer("1").events


def test_a_bug_in_replaying_a_saved_question_does_not_stop_the_fight_from_opening(monkeypatch):
    noted(1, interactive=True).do("Ana: attack Guard 1")
    monkeypatch.setattr(load_rules("d10"), "claim_turn", lambda *_: 1 / 0)
    encounter = reopened(interactive=True)
    assert encounter.waiting is None
    assert encounter.notice.startswith("The half-entered attack was dropped.")
    assert "ZeroDivisionError" in details(encounter.notice)
    encounter.do("undo")
    assert reopened(interactive=True).notice == ""


def test_a_bug_met_again_and_again_leaves_one_file(monkeypatch, home):
    encounter = noted(0)
    monkeypatch.setattr(encounter.rules, "settle", lambda *_: 1 / 0)
    for number in range(5):
        with pytest.raises(Bug):
            encounter.do(f"note {number}")
    assert len(files(home / "bugs")) == 1


def test_details_go_to_the_temporary_folder_if_the_data_folder_refuses(monkeypatch, home, tmp_path):
    home.write_text("a file, where the folder should be")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert "ValueError: odd" in details(report(ValueError("odd")))
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    assert "cannot write the details" in report(ValueError("odd"))
