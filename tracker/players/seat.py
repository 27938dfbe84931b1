"""One player's seat: the commands that they may begin, and the question that is theirs.

All of it is worked out from what their side knows. Units go by their keys on that side's board,
since a gap in the ids would tell of a hidden one.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import blake2s
from typing import NamedTuple

from tracker.encounter.seats import Seats
from tracker.engine.bookkeeping.kit import in_hand
from tracker.engine.commands import Command, Players
from tracker.engine.meanings import Place
from tracker.engine.questions import Choice, Dial, Pointing, Question
from tracker.engine.running.step import Asked
from tracker.engine.state import Unit
from tracker.players.side_view import SideView


class Offer(NamedTuple):
    unit: str
    command: Command
    main: bool  # it is what a turn is for
    why: str = ""  # where the verb alone would not say

    @property
    def label(self) -> str:
        command = self.command
        label = (command.players and command.players.label) or command.label or command.verb
        return f"{label} ({self.why})" if self.why else label


def needs_turn(command: Command) -> bool:
    return command.turn or bool(command.players and command.players.turn)


def _offer(view: SideView, unit: Unit, command: Command) -> Offer:
    """With nothing in hand that it can use, a turn is for drawing."""
    weapon, board = in_hand(unit.carried), view.board
    choosing = board.choosing.verb if board.choosing else ""
    if command.players and (naming := command.players.naming):
        return Offer(unit.id, command, board.active == unit.id, naming(view.fight, unit))
    if command.verb == "draw" and not (weapon and unit.can_use(weapon)):
        return Offer(unit.id, command, True, f"{weapon.name} is spent" if weapon else "")
    return Offer(unit.id, command, command.turn or command.verb in ("next", choosing))


class Seat:
    """As things stand. With no units it is a watcher's."""

    def __init__(self, view: SideView, seats: Seats, player: str) -> None:
        self.view, self.board, self.seats, self.player = view, view.board, seats, player
        own = (each for each in seats.taken if each.claim.player == player)
        self.units = [each.unit.id for each in own if view.owns(each.unit.id)]

    @property
    def wanted(self) -> bool:
        due = any(each.main for each in self.offers) and not self.view.decided
        return self.question is not None or due

    @cached_property
    def stamp(self) -> str:
        """Names the moment that a tap is meant for. The save's sequence would count secrets."""
        view, question, names = self.view, self.question, self.board.units
        state: list[object] = [self.board.round, view.log, [each[1:] for each in names.values()]]
        state += [(names[each.unit].key, each.command.verb) for each in self.offers]
        if question and view.asked and view.waiting:
            answered = len(view.asked.order.answers.get(question.key, ()))
            state += [question.key, answered, question.prompt, question.choices, question.dials]
            state += [names[view.waiting.unit].key, view.waiting.so_far]
        return blake2s(repr(state).encode(), digest_size=8).hexdigest()

    # Commands

    @cached_property
    def offers(self) -> list[Offer]:
        if self.view.waiting:
            return []
        rules, units = self.view.encounter.rules, self.view.fight.units
        theirs = [(each, each.players) for each in rules.commands.values() if each.players]
        needless = {players.instead_of for _, players in theirs}
        return [
            _offer(self.view, unit, command)
            for unit in (units[each] for each in self.units if each in units)
            for command, players in theirs
            if command.verb not in needless and self._may_give(unit, command, players)
        ]

    @property
    def bars(self) -> list[str]:
        """Why a turn lacks one of its usual commands. A missing button would say nothing."""
        fight, active = self.view.fight, self.board.active
        if active not in self.units or active not in fight.units or not self.offers:
            return []
        theirs = (each.players for each in self.view.encounter.rules.commands.values())
        reasons = (e.barred(fight, fight.units[active]) for e in theirs if e and e.barred)
        return list(filter(None, reasons))

    def _may_give(self, unit: Unit, command: Command, players: Players) -> bool:
        rules, fight = self.view.encounter.rules, self.view.fight
        free = rules.anyone_may_act(fight)
        if needs_turn(command) and not (free or self.board.active == unit.id):
            return False
        return bool((players.offered or command.available or rules.standing)(fight, unit))

    # The question

    @property
    def _own_order(self) -> Asked | None:
        asked = self.view.asked
        return asked if asked and asked.order.author in self.units else None

    @property
    def may_cancel(self) -> bool:
        """Not once a die has fallen."""
        if (asked := self._own_order) is None:
            return False
        return not (asked.rolled or (asked.question.roll and asked.question.roll.given))

    @property
    def may_go_back(self) -> bool:
        """Over a dial or an argument, and so never over another's answer."""
        steps = self.view.encounter.head.pending
        if not (self.question and self.may_cancel and steps[1:]):
            return False
        return steps[-2].answers == steps[-1].answers

    @cached_property
    def question(self) -> Question | None:
        """Built up from the parts that are fit for the player, and never from the GM's whole."""
        asked, waiting = self.view.asked, self.view.waiting
        if not (asked and waiting and waiting.unit in self.units):
            return None
        whole, reword = asked.question, self.view.reword
        question = Question(whole.key, waiting.text, whole.kind, whole.fills, roll=waiting.roll)
        question = replace(question, dials=self._dials(asked))
        if whole.kind in ("unit", "units"):
            offered, known = self._targets(whole), self.board.units
            named = (whole.default or "").split(",") if whole.several else []
            keys = {known[each[1:]].key for each in named if each[1:] in known}
            chosen = ",".join(each.value for each in offered if each.value in keys)
            return replace(question, choices=offered, default=chosen or None)
        if whole.pointing:
            return replace(question, pointing=self._pointing(whole.pointing))
        choices = [
            each._replace(label=reword(each.label), detail=reword(each.detail))
            for each in whole.choices
        ]
        # What the GM may type over a list of suggestions could be anything, a modifier included.
        kind = "choice" if self._has_a_list(asked) else whole.kind
        return replace(question, kind=kind, choices=choices, default=whole.default)

    def _has_a_list(self, asked: Asked) -> bool:
        parameters = self.view.encounter.rules.command(asked.order.verb).parameters
        listed = [each.attribute for each in parameters if each.arg.choices]
        return asked.question.fills == "argument" and asked.question.key in listed

    def _dials(self, asked: Asked) -> list[Dial]:
        players = self.view.encounter.rules.command(asked.order.verb).players
        if not (players and self._own_order):
            return []
        return [
            each._replace(label=self.view.reword(each.label))
            for each in asked.question.dials
            if players.arguments >= ({each.asks} if each.asks else set(each.sets))
        ]

    def _targets(self, question: Question) -> list[Choice]:
        """In the board's order: the rule's may put the weakest first."""
        offered = {each.value[1:]: each for each in question.choices}
        return [
            Choice(known.key, known.name, known.key, offered[known.id].public)
            for known in self.board.units.values()
            if known.id in offered and self.view.sees(known.id)
        ]

    def _pointing(self, whole: Pointing) -> Pointing:
        ground, reword = self.board.map, self.view.reword

        def reach(at: Place) -> bool:
            known = ground and 0 <= at[0] < ground.columns and 0 <= at[1] < ground.rows
            return bool(known) and (whole.reach is None or whole.reach(at))

        def preview(at: Place) -> str:
            return reword(whole.preview(at)) if reach(at) else "That is out of reach."

        def trace(at: Place) -> Sequence[Place]:
            return whole.trace(at) if reach(at) else ()

        def endangers(at: Place) -> Sequence[str]:
            return whole.endangers(at) if reach(at) else ()

        return Pointing(whole.start, preview, trace, reach, endangers)
