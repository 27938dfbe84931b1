"""Putting one roll right, some commands ago, and playing the later ones again with their dice."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.crashes import contained
from tracker.encounter.past_rolls import Rolled, rolls_of
from tracker.encounter.saved_fight import SavedFight
from tracker.engine.errors import Illegal, Refusal
from tracker.engine.order import Order
from tracker.engine.questions import TOTAL
from tracker.engine.running.step import Asked, Done, step
from tracker.engine.state import AnyFight
from tracker.engine.views.board import Board
from tracker.storage.changes import diff, revert
from tracker.storage.documents import SavedCommand

FARTHEST = 100  # commands back
_PASSING = ("next", "auto")  # these name nobody, and must not fall to another unit


class Past(NamedTuple):
    command: SavedCommand
    before: dict[str, Any]  # the state


class Fix:
    """Nothing is saved until an encounter takes its `commands`."""

    def __init__(self, saved: SavedFight) -> None:
        self._saved, self.sequence = saved, saved.head.sequence
        self._past = list(islice(self._history(), FARTHEST))  # the latest first
        self._orders: list[Order] = []  # those to give again, the earliest first
        self._next = 0
        self.fight: AnyFight = saved.fight
        self.commands: list[SavedCommand] = []
        self.changed: list[SavedCommand] = []  # those of them that read otherwise now
        self.left_out: list[tuple[SavedCommand, str]] = []  # each with the reason
        self.waiting: Asked | None = None

    def _history(self) -> Iterator[Past]:
        state = self._saved.head.state
        for _, command in self._saved.save.history.surviving(self._saved.head.done):
            if not (isinstance(command, SavedCommand) and command.order):
                return
            yield Past(command, state := revert(state, command.changes))

    def rolls(self) -> list[Rolled]:
        """The latest first. What `auto` rolled for itself is not kept."""
        names = [unit.name for unit in self._saved.fight.everyone.values()]
        past = enumerate((each.command for each in self._past), 1)
        return [roll for back, each in past for roll in reversed(rolls_of(each, back, names))]

    @property
    def replaces(self) -> int:
        return len(self._orders)

    def correct(self, roll: Rolled, faces: Sequence[str]) -> None:
        """A face that the die does not have is refused."""
        self._orders = [
            each.command.order for each in self._past[: roll.back][::-1] if each.command.order
        ]
        first, pairs = self._orders[0], zip(roll.faces, faces, strict=True)
        faces = [TOTAL * old.startswith(TOTAL) + new for old, new in pairs]
        tape = list(first.answers[roll.key])
        tape[roll.start : roll.start + len(faces)] = faces
        self._orders[0] = replace(first, answers=first.answers | {roll.key: tape})
        self.fight = self._saved.rules.read_state(self._past[roll.back - 1].before)
        self._next, self.commands, self.changed, self.left_out = 0, [], [], []
        self._play_on()

    def answer(self, text: str) -> None:
        """For a roll or a choice that did not come up the first time."""
        assert self.waiting
        order = self.waiting.order.answering(self.waiting.question, text)
        self._step(order)  # a bad answer is refused here, and the question stands
        self._orders[self._next] = order
        self._play_on()

    def _step(self, order: Order) -> Done | Asked:
        """From the place in the tracker's own dice that it had, so that those fall as they did."""
        saved, then = self._saved, self._past[self.replaces - 1 - self._next].before
        fight = replace(self.fight, draws=then.get("draws", 0), last_id=then.get("last_id", 0))
        moment = then.get("active"), then.get("round_over", False)
        if (
            order.verb in _PASSING
            and not order.actor
            and moment != (fight.active, fight.round_over)
        ):
            raise Illegal("It would fall on another turn.")
        with contained(order):
            return step(saved.rules, fight, order, interactive=True, catalogue=saved.library)

    def _play_on(self) -> None:
        self.waiting = None
        while self._next < self.replaces:
            old = self._past[self.replaces - 1 - self._next].command
            try:
                result = self._step(self._orders[self._next])
            except Refusal as refusal:
                if not self._next:
                    raise
                self.left_out.append((old, str(refusal)))
            else:
                if isinstance(result, Asked):
                    self.waiting = result
                    return
                self._keep(result, old)
            self._next += 1

    def _keep(self, done: Done, old: SavedCommand) -> None:
        before = _state(self.fight) if self.commands else self._past[self.replaces - 1].before
        if self._next == self.replaces - 1:  # so that dice that were seen do not come again
            done.fight.draws = max(done.fight.draws, self._saved.fight.draws)
        self.commands.append(
            SavedCommand(done.events, diff(before, _state(done.fight)), done.order)
        )
        if [each.text for each in done.events] != [each.text for each in old.events]:
            self.changed.append(self.commands[-1])
        self.fight = done.fight

    def differences(self) -> Iterator[str]:
        """Between the fight as it stands, and as it would."""
        old, new = (Board(self._saved.rules, each) for each in (self._saved.fight, self.fight))
        for unit in (each for each in old.units if each in new.units):
            was, now = _figures(old, unit), _figures(new, unit)
            changes = [f"{k} {was[k]} → {now[k]}" for k in was if k in now and was[k] != now[k]]
            had, has = (
                {e.name or e.text: str(e) for e in it.row(unit).badges} for it in (old, new)
            )
            changes += (f"now {text}" for name, text in has.items() if text != had.get(name))
            changes += (f"no longer {text}" for name, text in had.items() if name not in has)
            if changes:
                yield f"{old.units[unit].name}: {', '.join(changes)}"
        if (old.round, old.active) != (new.round, new.active):
            whose = f"{new.units[new.active].name}'s turn" if new.active else "nobody's turn"
            yield f"It is {whose}, in round {new.round}"


def _figures(board: Board, unit: str) -> dict[str, int]:
    row = board.row(unit)
    pools = {
        e.label or e.name: e for e in (*row.health, *row.pools) if e.label or e.shape != "unlisted"
    }
    locked = {f"locked {name}": each.locked for name, each in pools.items()}
    return {name: each.value for name, each in pools.items()} | locked


def _state(fight: AnyFight) -> Any:
    return msgspec.json.decode(msgspec.json.encode(fight))
