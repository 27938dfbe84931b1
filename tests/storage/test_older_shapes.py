"""A state of an older shape is read as it is opened, so its history is never rewritten."""

from tests.faults.fights import ana, files, noted, reopened
from tracker.rules import load_rules


def test_undo_and_redo_cross_a_change_of_shape(monkeypatch):
    before = noted(30)
    sealed, rules = files(before.save.history.folder), load_rules("d10")

    def read_state(state, read=rules.read_state):
        """As if a later version kept a unit's notes under `tactic`."""
        units = {
            key: {"tactic" if name == "notes" else name: value for name, value in unit.items()}
            for key, unit in state["units"].items()
        }
        return read({**state, "units": units})

    monkeypatch.setattr(rules, "read_state", read_state)
    encounter = reopened()
    encounter.do("note later")
    assert "notes" not in encounter.head.state["units"][ana(encounter).id]
    assert files(encounter.save.history.folder) == sealed
    encounter.do("undo 30")
    assert (ana(reopened()).tactic, ana(reopened()).notes) == ("n1", "")
    encounter.do("redo 30")
    assert (ana(reopened()).tactic, ana(reopened()).notes) == ("n30", "")
