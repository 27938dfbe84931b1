"""One step of a fight: an order is done, or stops at a question."""

import dataclasses
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.bookkeeping.turns import next_round
from tracker.engine.catalogue import Catalogue
from tracker.engine.commands import Command
from tracker.engine.errors import Illegal
from tracker.engine.moments import catch_up, traits_at
from tracker.engine.order import ASK, Order
from tracker.engine.questions import Question, Unanswered, reference
from tracker.engine.roster.muster import Recruit, enlist
from tracker.engine.ruleset import Rules, rules_of
from tracker.engine.running.arguments import find_actor, read_arguments
from tracker.engine.running.knowledge import learn
from tracker.engine.state import AnyFight, Event, Unit, clone
from tracker.engine.table import Table
from tracker.engine.text import read_bool


class Done(NamedTuple):
    fight: AnyFight
    events: list[Event]
    order: Order  # with who acted and the dice that fell, so that it can be given again


class Asked(NamedTuple):
    question: Question
    order: Order
    events: list[Event]  # what has happened so far in the command
    rolled: bool = False  # some of its dice have fallen
    heard: Collection[str] = ()  # as on the table
    midway: AnyFight | None = None  # the half-changed fight, once anything has happened
    finished: Order | None = None  # as much of it as stands if it is dropped

    @property
    def is_aside(self) -> bool:
        """A dial asked it, in the middle of another question."""
        return any(each.startswith(ASK) for each in self.order.arguments.values())


class Overrulable(Illegal):
    """An illegal command, with the order that `!` would force."""

    def __init__(self, reason: Illegal, order: Order) -> None:
        super().__init__(*reason.args)
        self.order = order


class Travel(Exception):
    """Undo and redo run no rule: whoever keeps the history catches this, and moves in it."""

    def __init__(self, steps: int) -> None:
        self.steps = steps


def step(
    rules: Rules,
    fight: AnyFight,
    order: Order,
    *,
    interactive: bool = False,
    catalogue: Catalogue | None = None,
) -> Done | Asked:
    """Changes none of its arguments. Unless it is `interactive`, it never asks."""
    table = Table(rules, clone(fight), order, interactive=interactive, catalogue=catalogue)
    table.fight.reminding = []
    whole = with_actor(rules, fight, order)
    try:
        perform(order, table)
    except Unanswered as stop:
        question = stop.question
        if gaps := table.tape.gaps.get(question.key):
            question = dataclasses.replace(question, passed_over=gaps)
        midway = table.fight if table.rolled or table.events else None
        finished = order.setting(table.short_of_it) if table.short_of_it else None
        return Asked(question, order, table.events, table.rolled, table.heard, midway, finished)
    except Illegal as reason:
        raise Overrulable(reason, whole) from None
    if order.forced and not table.overruled:
        ruling = Event("GM's ruling, though no rule was in the way.", fight.round, "warn")
        table.events.insert(0, ruling)
    for key, faces in table.tape.left_over().items():
        table.say(f"Left over from {key}=: {', '.join(faces)}.", tone="quiet")
    learn(rules, fight, table.fight, table.events)
    answers = order.answers | table.fallen
    whole = replace(whole, answers=answers, dice=dict(table.drawn), rolls=table.rolls)
    return Done(table.fight, table.events, whole)


def with_actor(rules: Rules, fight: AnyFight, order: Order) -> Order:
    """So that it is still the same unit's when it is forced, or given again."""
    if fight.active and order.actor is None and rules.command(order.verb).turn:
        return replace(order, actor=reference(fight.units[fight.active]))
    return order


def perform(order: Order, table: Table) -> None:
    """Change `table.fight` by one order. If this raises, the fight is half-changed: drop it."""
    rules, fight = rules_of(table), table.fight
    command = rules.commands.get(order.verb) or rules.command(order.verb)
    traits = fight.house_rules or fight.game
    actor = table.acting = find_actor(command, order, table)
    in_turn = command.turn and not (command.waived_by and _is_waived(command, order))
    if in_turn:
        fight.mustering = False
        rules.claim_turn(fight, actor, table)
    # Claiming the turn may begin it, and a trait may then cut it short.
    if not (in_turn and traits and catch_up(table) and actor and not _still_able(actor, table)):
        command.handler(fight, table, **read_arguments(command, order, actor, table))
        if actor and (fight.house_rules or fight.game):
            traits_at(table).happens(f"after {command.verb}", actor, {})
    settle(table)


def _is_waived(command: Command, order: Order) -> bool:
    return read_bool(order.arguments.get(command.waived_by) or "no", command.waived_by.rstrip("_"))


def _still_able(actor: Unit, table: Table) -> bool:
    rules, fight = rules_of(table), table.fight
    rules.settle(fight, table)
    return fight.active == actor.id


def settle(table: Table) -> None:
    """Traits may fell the unit that has just been given the turn."""
    rules, fight = rules_of(table), table.fight
    traits = fight.house_rules or fight.game
    if traits and catch_up(table, commanded=True):
        table.touched = None
    rules.settle(fight, table)
    table.touched = None
    while traits and catch_up(table):
        rules.settle(fight, table)


def open_fight(recruits: Sequence[Recruit], table: Table) -> None:
    """Complete the units of a new fight, and start its first round."""
    enlist(table.fight, recruits, table)
    next_round(table.fight, table)
    settle(table)
    if table.logging:
        learn(rules_of(table), rules_of(table).fight_type(), table.fight, table.events)
