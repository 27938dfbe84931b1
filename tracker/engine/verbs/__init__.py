"""The commands that every rule set has."""

from dataclasses import replace

from tracker.engine.commands import Command
from tracker.engine.ruleset import Rules
from tracker.engine.verbs import (
    auto,
    conditions,
    corrections,
    flow,
    kit,
    notes_and_dice,
    numbers,
    reinforcements,
    respite,
    setting,
)


def common_commands(rules: Rules) -> list[Command]:
    every_ask = {ask.key: ask for each in rules.own_commands for ask in each.asks}
    wound_asks = (notes_and_dice.FACES, *rules.wound_asks)
    return [
        flow.next_,
        flow.round_,
        *rules.family_commands,
        flow.undo,
        flow.redo,
        replace(corrections.damage, asks=wound_asks),
        replace(corrections.heal, asks=wound_asks),
        setting.set_,
        setting.rename,
        corrections.remove,
        corrections.reveal,
        corrections.renumber,
        corrections.option,
        conditions.condition,
        conditions.clear,
        conditions.remind,
        *([kit.draw, kit.reload] if rules.has_field("weapons") else []),
        kit.counter,
        kit.spend,
        respite.flee,
        respite.bench,
        respite.rest,
        reinforcements.add,
        reinforcements.reinforce,
        reinforcements.party,
        reinforcements.muster_,
        numbers.numbers,
        replace(auto.auto, asks=tuple(every_ask.values())),
        notes_and_dice.note,
        notes_and_dice.tell,
        notes_and_dice.roll,
        notes_and_dice.dice,
    ]
