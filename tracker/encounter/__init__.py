"""An open encounter, as every front end uses it: the one path from a command to the disk.

A command that is done is saved with what it changed. Of one that stops at a question, only the
order so far is saved, and it is run again with the answer.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tracker.crashes import contained
from tracker.encounter.fixing import Fix
from tracker.encounter.late_correction import MOST, LateCorrection, Offer
from tracker.encounter.saved_fight import LogLine, SavedFight, Stale
from tracker.encounter.seats import Seats
from tracker.engine import limits
from tracker.engine.errors import Malformed, Refusal
from tracker.engine.order import Order
from tracker.engine.questions import Dial
from tracker.engine.running.step import Asked, Done, Overrulable, Travel, step, with_actor
from tracker.engine.state import AnyFight, Event, clone
from tracker.engine.syntax.parsing import parse
from tracker.engine.table import Table
from tracker.engine.text import clean
from tracker.storage.documents import Head, SavedCommand, Stack
from tracker.storage.errors import NotSaved
from tracker.storage.save import Save

__all__ = ["Encounter", "LogLine", "Overrulable", "Result", "Stale"]

_CUT_SHORT = "It has stopped there. What it had finished stands, and u takes that back too."
_ONLY_WORDS = ("tell", "note")


class Result(NamedTuple):
    events: list[Event]
    summary: str = ""  # for undo and redo, which write nothing in the log
    offered: int = 0  # undone commands that this one displaced, and that can be given again
    dropped: bool = False  # a half-entered command, with dice that redo brings back


class _Refused(NamedTuple):
    forced: Order
    fight: AnyFight
    midway: bool  # it was half entered


class _Unfix(NamedTuple):
    """How to take back a roll's correction, or bring it back, while nothing else has been done."""

    steps: int  # -1 for undo, and 1 for redo
    done: Stack
    commands: int
    replaced: list[SavedCommand]


class Encounter(SavedFight):
    def __init__(self, save: Save, *, interactive: bool = False, read_only: bool = False) -> None:
        self.interactive = interactive  # else questions take their defaults, and dice are rolled
        self.waiting: Asked | None = None
        self.correction = LateCorrection()
        self._refused: _Refused | None = None
        self._unfix: _Unfix | None = None
        super().__init__(save, read_only=read_only)

    def table(self) -> Table:
        """Only for reading the present fight."""
        return Table(self.rules, self.fight, interactive=self.interactive, catalogue=self.library)

    def do(self, command: str | Order) -> Result:
        """Run a command on the latest state. A half-entered one is dropped.

        A player's waits through the GM's narration.
        """
        with self._turn(command):
            self._catch_up()
            refused, self._refused = self._refused, None
            if refused and refused.forced == command and refused.fight != self.fight:
                raise Stale("The fight was changed from elsewhere, so that was not overruled.")
            order = parse(self.rules, self.fight, command) if isinstance(command, str) else command
            theirs = self.head.pending if self.waiting and self.waiting.order.author else []
            if not (theirs and order.verb in _ONLY_WORDS and order.arguments):
                return self._attempt([self._with_seats(order)])
            result = self._attempt([order], midway=True)
            if not self.waiting:
                self._attempt(theirs, midway=True)
            return result

    def do_for_player(self, order: Order) -> Result:
        """Only in the very fight that it was checked against, so that it can drop nothing."""
        with self._turn(order):
            if self._catch_up() or self.waiting:
                raise Stale("The fight was changed from elsewhere, so that was not done.")
            return self._attempt([self._with_seats(order)])

    def _with_seats(self, order: Order) -> Order:
        """One that is given again keeps its own, so that its answers fit its questions."""
        if order.seated or not self.interactive or not (taken := (seats := Seats(self)).taken):
            return order
        seated = [each.unit.id for each in taken]
        return replace(order, seated=seated, consulted=seats.seating.consulted)

    def overrule(self) -> Result:
        """Force the command that the rules have just refused."""
        if (refused := self._refused) is None:
            raise Malformed("No command has just been refused.")
        return self._amend(lambda _: refused.forced) if refused.midway else self.do(refused.forced)

    def paste(self, text: str) -> Result:
        """Each line is a command. All but the last run as in a script, rolling what is missing."""
        lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        result, interactive = Result([]), self.interactive
        for number, line in lines:
            self.interactive = interactive and number == lines[-1][0]
            try:
                result = self.do(line.removeprefix(":"))
            except Refusal as refusal:
                refusal.args = (f"The paste stopped at line {number}: {refusal}",)
                raise
            finally:
                self.interactive = interactive
        return result

    # The half-entered command

    def answer(self, text: str) -> Result:
        if len(text) > limits.LINE:
            raise Malformed(f"An answer is at most {limits.LINE:,} characters long.")
        return self._amend(lambda asked: asked.order.answering(asked.question, clean(text)))

    def turn_dial(self, dial: Dial) -> Result:
        if dial.asks:
            return self._amend(lambda asked: asked.order.asking(dial.asks))
        try:
            return self._amend(lambda asked: asked.order.setting(dial.sets))
        except Malformed:
            if not (self.waiting and self.waiting.order.answers) or self.waiting.rolled:
                raise
            # An earlier answer no longer fits, so its question is put again.
            return self._amend(lambda asked: replace(asked.order.setting(dial.sets), answers={}))

    def back(self) -> Result:
        """Take back its last step, or else the command."""
        with self._turn():
            self._still_waiting()
            self._adopt(self._write(replace(self.head, pending=self.head.pending[:-1])), self.fight)
            return Result([])

    def cancel(self, begun: str = "") -> Result:
        """Drop it. If it holds dice, or some are `begun`, redo brings it back."""
        with self._turn():
            asked = self._still_waiting()
            if finished := self._finished():
                return self._keep(finished, [])._replace(summary=_CUT_SHORT)
            dropped = self._dropping([asked.order.answering(asked.question, begun)] * bool(begun))
            head = replace(self.head, pending=[], dropped=dropped or self.head.dropped)
            self._adopt(self._write(head), self.fight)
            return Result([], dropped=bool(dropped))

    def _finished(self) -> Done | None:
        """The whole steps of a run such as `auto`'s. The table has seen them, so they stand."""
        result = self._step(order) if (order := self.waiting and self.waiting.finished) else None
        return result if isinstance(result, Done) else None

    def _dropping(self, more: Sequence[Order] = ()) -> list[Order]:
        """Its steps, if it has come far enough for them to be worth keeping."""
        steps = [*self.head.pending, *more]
        if not (steps and steps[-1].answers):
            return []
        return [with_actor(self.rules, self.fight, each) for each in steps]

    def _amend(self, change: Callable[[Asked], Order]) -> Result:
        with self._turn():
            asked = self._still_waiting()
            return self._attempt([*self.head.pending, change(asked)], midway=True)

    def _still_waiting(self) -> Asked:
        if self._catch_up() or self.waiting is None:
            raise Stale("The fight was changed from elsewhere, so that answer was not used.")
        return self.waiting

    # The late correction

    def take_fix(self, fix: Fix) -> Result:
        with self._turn():
            if self._catch_up() or self.head.sequence != fix.sequence:
                raise Stale("The fight was changed from elsewhere, so nothing was put right.")
            changes = "; ".join(list(fix.differences())[:2]) or "no number changes"
            replaced = self._rewrite(fix.replaces, fix.commands)
            self._unfix = _Unfix(-1, self.head.done, len(fix.commands), replaced)
            return Result([], f"Put right: {changes}. u takes that back.")

    @property
    def on_offer(self) -> list[Offer]:
        """The commands that a late correction displaced, the next first."""
        return self.correction.offers(self.commands_done)

    def give_again(self) -> Result:
        return self.do(self.correction.take(self.commands_done + 1).order_for(self.fight))

    def skip(self) -> Result:
        self.correction.take(self.commands_done)
        return Result([])

    def give_the_rest(self) -> Result:
        """All but the mistake, until one of them asks or is refused."""
        events = []
        while self.on_offer and not self.waiting:
            events += (self.skip if self.on_offer[0].mistake else self.give_again)().events
        return Result(events)

    # Stepping

    def _swap_fix(self, unfix: _Unfix) -> Result:
        replaced = self._rewrite(unfix.commands, unfix.replaced)
        self._unfix = _Unfix(-unfix.steps, self.head.done, len(unfix.replaced), replaced)
        undone = unfix.steps < 0
        return Result([], "Undone: the roll is as it was." if undone else "It is put right again.")

    def _attempt(self, steps: list[Order], *, midway: bool = False) -> Result:
        # Through a copy: an order that would not open again must not reach the disk.
        steps = [*steps[:-1], clone(steps[-1].cleaned())]
        finished = None if midway else self._finished()
        try:
            result = self._step(steps[-1], finished.fight if finished else None)
        except Overrulable as refusal:
            self._refused = _Refused(refusal.order.overruled(), self.fight, midway)
            raise
        if isinstance(result, Travel):
            if result.steps == 1 and self.head.dropped and self.interactive:
                return self._bring_back()
            if (unfix := self._unfix) and unfix[:2] == (result.steps, self.head.done):
                return self._swap_fix(unfix)
            return Result([], self._travel(result.steps))
        if finished:
            self._keep(finished, [])
        dropped = [] if midway else self._dropping()
        if isinstance(result, Asked):
            head = replace(self.head, pending=steps, dropped=dropped or self.head.dropped)
            self.head, self.waiting = self._write(head), result
            return Result([], dropped=bool(dropped))
        return self._keep(result, dropped)

    def _keep(self, result: Done, dropped: list[Order]) -> Result:
        before, undone = self.head, self.undone(MOST)
        self._record(result, dropped)
        with suppress(NotSaved):  # the command is saved, and the next one tries again
            Seats(self).keep_up()
        if undone:
            self.correction.displace(undone, before.state, before.last_id, self.commands_done)
        return Result(result.events, "", len(self.on_offer) * bool(undone), bool(dropped))

    def _bring_back(self) -> Result:
        """If it is refused, it is gone, and the next redo is a plain one."""
        steps = self.head.dropped
        self.head = self._write(replace(self.head, dropped=[]))
        return self._attempt(steps)

    def _step(self, order: Order, fight: AnyFight | None = None) -> Done | Asked | Travel:
        rules, fight = self.rules, fight or self.fight
        fight = replace(fight, last_id=max(fight.last_id, self.head.last_id))
        with contained(order):
            try:
                return step(
                    rules, fight, order, interactive=self.interactive, catalogue=self.library
                )
            except Travel as travel:
                return travel

    def _adopt(self, head: Head, fight: AnyFight) -> None:
        """A saved order is run again to find its question. If that fails, nothing was spent."""
        super()._adopt(head, fight)
        self.waiting = None
        if head.pending and self.interactive and not self.read_only:
            try:
                result = self._step(head.pending[-1])
                self.waiting = result if isinstance(result, Asked) else None
            except Refusal as refusal:  # a bug, or a template that it named has gone
                self.notice = f"The half-entered {head.pending[-1].verb} was dropped. {refusal}"
