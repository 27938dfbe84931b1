"""A command that says whom alone it has touched must leave nothing for a full look to find."""

import pytest

from tests.contract.walking import SAMPLES
from tests.support import opening
from tracker.engine.order import Order
from tracker.engine.running.step import perform, settle
from tracker.engine.state import clone
from tracker.engine.table import Table
from tracker.engine.verbs.auto import play_step


@pytest.mark.parametrize("identified", ["true", "false"])
@pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])
@pytest.mark.parametrize("sample", [e for e in SAMPLES if e.rules == "d10"], ids=lambda e: e.id)
def test_a_full_settling_changes_nothing(sample, tactic, identified):
    text = sample.path.read_text().replace("identified: true", f"identified: {identified}")
    for seed in range(4):
        rules, fight, _ = opening(text, seed)
        table = Table(rules, fight, logging=False)
        table.autopilot = dict.fromkeys(fight.sides, tactic)
        while rules.victor(fight) is None and fight.round < 12:
            if unit := rules.due(fight, fight.sides):
                play_step(unit, table)
            else:
                perform(Order("next"), table)
            settle(Table(rules, again := clone(fight), logging=False))
            assert again == fight
