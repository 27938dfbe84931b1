"""The commands that every rule set has."""

from dataclasses import replace

from tracker.engine.commands import Command
from tracker.engine.ruleset import Rules
from tracker.engine.verbs import auto, conditions, corrections, flow, notes_and_dice, reinforcements


def common_commands(rules: Rules) -> list[Command]:
    every_ask = {ask.key: ask for each in rules.own_commands for ask in each.asks}
    return [
        flow.next_,
        flow.round_,
        flow.undo,
        flow.redo,
        replace(corrections.damage, asks=rules.wound_asks),
        replace(corrections.heal, asks=rules.wound_asks),
        corrections.set_,
        corrections.rename,
        corrections.remove,
        corrections.reveal,
        corrections.option,
        conditions.condition,
        conditions.clear,
        reinforcements.add,
        reinforcements.reinforce,
        reinforcements.party,
        reinforcements.muster_,
        replace(auto.auto, asks=tuple(every_ask.values())),
        notes_and_dice.note,
        notes_and_dice.roll,
        notes_and_dice.dice,
    ]
