"""Playing fights in tests, by the same commands that a GM types."""

import subprocess
import sys

import pytest
import yaml

from tracker.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.meanings import SquareMap
from tracker.engine.running.invariants import faults
from tracker.engine.running.step import step
from tracker.engine.state import clone
from tracker.engine.syntax.parsing import parse
from tracker.engine.tree.yaml import parse_yaml
from tracker.engine.views.board import Board
from tracker.files.library import Library
from tracker.files.scenario import open_scenario
from tracker.storage.by_name import Saves


def opening(scenario, seed=1):
    """From YAML text, or from the same as Python data."""
    text = scenario if isinstance(scenario, str) else yaml.safe_dump(scenario, sort_keys=False)
    return open_scenario(parse_yaml(text), seed=seed)


def saved(scenario, name="fight", *, interactive=False, seed=1):
    """A real encounter on disk, for undo and restarts."""
    return Encounter(opening(scenario, seed).save_as(name, Saves()), interactive=interactive)


def shell(*arguments, status=0, stdin=None):
    """Run `tracker` in a process of its own."""
    command = [sys.executable, "-m", "tracker", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr, done.stderr
    assert status in (None, done.returncode), done.stderr
    return done


class Game:
    """A fight in memory, whose invariants are checked after every command."""

    def __init__(self, scenario, seed=1):
        self.rules, self.fight, self.events = opening(scenario, seed)
        self.latest = list(self.events)
        self.library = Library(self.rules)

    def _run(self, line, interactive=False):
        order = parse(self.rules, self.fight, line) if isinstance(line, str) else line
        return step(self.rules, self.fight, order, interactive=interactive, catalogue=self.library)

    def do(self, *lines):
        for line in lines:
            done = self._run(line)
            self.fight, self.latest = clone(done.fight), done.events
            self.events += done.events
            assert list(faults(self.rules, self.fight)) == []
        return self

    def refusal(self, line):
        """Why the command is refused."""
        with pytest.raises(Refusal) as caught:
            self._run(line)
        return str(caught.value)

    def question(self, line):
        """What the app would ask next about this command."""
        return self._run(line, interactive=True).question

    def board(self, side=None):
        return Board(self.rules, self.fight, side)

    def json(self, side=None):
        return self.board(side).to_json()

    def unit(self, name, side=None):
        return {unit["name"]: unit for unit in self.json(side)["units"]}[name]

    def pools(self, name, side=None):
        return self.unit(name, side)["pools"]

    def status(self, name, side=None):
        return self.unit(name, side)["status"]

    def log(self, side=None):
        return [event.wording(side) for event in self.events if event.wording(side)]

    @property
    def said(self):
        """The GM's log of the latest command."""
        return "\n".join(event.text for event in self.latest if event.text)

    @property
    def last(self):
        return self.fight.last

    @property
    def active(self):
        return self.json()["active"]

    @property
    def order(self):
        return self.json()["order"]


def everything_seen(game, side):
    board = game.board(side)
    units = [(board.row(unit), board.sheet(unit)) for unit in board.units]
    hexes = board.map and [
        board.map.cell((column, row))
        for column in range(board.map.columns)
        for row in range(board.map.rows)
    ]
    if isinstance(board.map, SquareMap):
        spots = [(x, y) for x in range(board.map.columns + 1) for y in range(board.map.rows + 1)]
        hexes += [
            (board.map.north(at), board.map.west(at), board.map.walled(at[1])) for at in spots
        ]
    order = [(board.units[slot.unit].name, *slot[1:]) for slot in board.order]
    return board.to_json(), order, units, hexes, board.situation, board.notices, game.log(side)
