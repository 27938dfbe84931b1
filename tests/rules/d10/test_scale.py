"""A fight of many units keeps few records, and takes few steps."""

import random

import msgspec
import pytest

from tests.rules.d10.fights import field
from tests.support import opening
from tracker.engine.running.step import perform
from tracker.engine.syntax.parsing import parse
from tracker.engine.table import Table
from tracker.rules.d10.detection import sight
from tracker.rules.d10.detection.survey import Survey

SETTINGS = {
    "plain": {},
    "space": {"range": 10, "options": {"theatre": "space"}},
    "offing": {"range": 6, "offing": 5},
    "map": {"map": field(20, 12, J5="#", K8="~"), "offing": 14},
}


class Crowd:
    def __init__(self, count, setting):
        units = [{"name": side, "side": side, "count": count // 2, "op": 50} for side in ("A", "B")]
        self.rules, self.fight, _ = opening({"rules": "d10", "units": units, **SETTINGS[setting]})
        self.units = list(self.fight.units.values())

    def do(self, line):
        order = parse(self.rules, self.fight, line)
        perform(order, Table(self.rules, self.fight, order, logging=False))

    def everyone(self, line):
        for unit, foe in zip(self.units, reversed(self.units), strict=True):
            at = f"{'ABCRST'[unit.serial % 6]}{unit.serial % 11 + 1}"
            self.do(f"!#{unit.id}: {line.format(f'#{foe.id}', at=at)}")


@pytest.mark.parametrize("setting", SETTINGS)
def test_records_and_steps_grow_with_the_units_and_not_their_pairs(setting, monkeypatch):
    steps = []

    def counted(function):
        return lambda *arguments: steps.append(1) or function(*arguments)

    def measure(count):
        crowd, most = Crowd(count, setting), 0
        move = "move to {at}" if crowd.fight.map else "move toward"
        for line in [move, "attack {} roll=10", "hide roll=1"]:
            crowd.everyone(line)
            with monkeypatch.context() as patch:
                for name in ("own_sight", "distance"):
                    patch.setattr(sight, name, counted(getattr(sight, name)))
                steps.clear()
                crowd.do("round")
                most = max(most, len(steps))
        assert most <= 25 * count
        return len(msgspec.json.encode(crowd.fight))

    assert measure(60) < 3.3 * measure(20)


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_large_sides_spokesmen_agree_with_asking_everyone(setting):
    chance, crowd = random.Random(4), Crowd(20, setting)
    lines = ["move toward", "move away", "recon {}", "attack {} roll=10", "hide", "transmit {}"]
    for turn in range(70):
        unit = chance.choice(crowd.units)
        foe = chance.choice(crowd.fight.enemies(unit))
        line = chance.choice(lines).format(f"#{foe.id}")
        if crowd.fight.map and line.startswith("move"):
            line = f"move to {chance.choice('ABCRST')}{chance.randint(1, 12)}"
        crowd.do(f"!#{unit.id}: {line}" if turn % 8 else "round")
        if turn == 30:
            crowd.do("add Late side=A count=2")
        survey = Survey(crowd.fight)
        for target in crowd.fight.units.values():
            everyone = {sight.sight(crowd.fight, e, target) for e in crowd.fight.enemies(target)}
            assert survey.sights(target) == everyone
