"""What everyone on one side is shown, besides its board: its log, and what is being waited for."""

import re
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from tracker.crashes import contained
from tracker.encounter import Encounter
from tracker.engine.meanings import Tone
from tracker.engine.naming import stem_of
from tracker.engine.questions import Roll
from tracker.engine.running.knowledge import learn
from tracker.engine.running.step import Asked
from tracker.engine.state import AnyFight, clone
from tracker.engine.views.board import Board

LOG_LINES = 60
_UNSEEN = "someone unseen"


class Line(NamedTuple):
    text: str
    tone: Tone


class Waiting(NamedTuple):
    """A half-entered command, as far as the side may know of it."""

    text: str
    unit: str = ""  # the side's own, if the question is for one
    roll: Roll | None = None
    so_far: tuple[Line, ...] = ()  # oldest first


class SideView:
    """Made afresh for each state of the fight, and shared by all who look at it."""

    def __init__(self, encounter: Encounter, side: str) -> None:
        self.encounter, self.side = encounter, side
        self.fight, self.asked = encounter.fight, encounter.waiting
        self.board = encounter.board(side)
        asked, waiting = self.asked, self.waiting
        if asked and asked.midway and waiting and (waiting.so_far or self.owns(asked.order.author)):
            self.board = self._board_midway(asked, asked.midway)
            del self.waiting  # it may now name those who have appeared

    def _board_midway(self, asked: Asked, midway: AnyFight) -> Board:
        """An ambusher of whom the side has just been told is there for it to see."""
        rules, side, fight = self.encounter.rules, self.side, self.fight
        named = (name for e in asked.events for name in self._names.findall(e.told.get(side, "")))
        unseen = {key for key in map(self._ids.__getitem__, named) if not self.sees(key)}
        there = filter(None, map(midway.units.get, unseen & fight.units.keys()))
        with contained():
            if met := {unit.id: clone(unit) for unit in there if rules.sees(midway, side, unit)}:
                fight = clone(fight)
                fight.units |= met
                learn(rules, self.fight, fight, [])
            return Board(rules, fight, side, midway)

    @cached_property
    def log(self) -> list[Line]:
        """Its latest lines, oldest first."""
        events = (event for _, event in self.encounter.log() if self.side in event.told)
        return [Line(each.told[self.side], each.tone) for each in islice(events, LOG_LINES)][::-1]

    @property
    def decided(self) -> bool:
        """All the enemies that it knows of are beaten, or it is."""
        sides = {each.side for each in self.board.units.values()}
        return self.board.victor is not None and len(sides) > 1

    def sees(self, unit: str) -> bool:
        return unit in self.board.units and self.board.sees(unit)

    def owns(self, unit: str) -> bool:
        return self.sees(unit) and self.board.units[unit].side == self.side

    @cached_property
    def waiting(self) -> Waiting | None:
        """Of any other, the side must not learn so much as that the GM is busy."""
        if (asked := self.asked) is None:
            return None
        question, told = asked.question, asked.question.told
        if self.owns(question.to):
            roll = question.roll and replace(question.roll, judge=told.judge, stakes=None)
            return Waiting(self.reword(told.own), question.to, roll, self._so_far(asked))
        if told.public and all(self.sees(unit.id) for unit in told.about):
            return Waiting(self.reword(told.public), so_far=self._so_far(asked))
        # What it has begun to hear must not be taken back while another's dice are asked for.
        so_far = self._so_far(asked)
        if (so_far and asked.rolled) or any(map(self.owns, (asked.order.author, *asked.heard))):
            return Waiting("", so_far=so_far)
        return None

    def _so_far(self, asked: Asked) -> tuple[Line, ...]:
        heard = (each for each in asked.events if self.side in each.told)
        return tuple(Line(self.reword(e.told[self.side], meeting=True), e.tone) for e in heard)

    # Rules write the GM's names, and it is only as a command ends that the log is reworded.

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {unit.name: unit.id for unit in self.fight.everyone.values()}

    @cached_property
    def _names(self) -> re.Pattern[str]:
        longest_first = "|".join(map(re.escape, sorted(self._ids, key=len, reverse=True)))
        return re.compile(rf"(?<!\w)(?:{longest_first or '(?!)'})(?!\w)")

    def reword(self, text: str, *, meeting: bool = False) -> str:
        """A line that a rule has told the side names only those that it is `meeting`, or knows."""

        def known_as(match: re.Match[str]) -> str:
            unit = self.fight.everyone[self._ids[match[0]]]
            if known := self.board.units.get(unit.id):
                return known.name
            if meeting:
                return stem_of(unit.alias or unit.name)
            return _UNSEEN if match.start() else _UNSEEN.capitalize()

        return self._names.sub(known_as, text)

    def names_the_unseen(self, text: str) -> bool:
        return not all(self.sees(self._ids[name]) for name in self._names.findall(text))
