"""Switching a set of house rules on and off. The fight keeps its own copy."""

from tracker.effects.reading import unpacked
from tracker.effects.running import fallen
from tracker.engine.bookkeeping.world_rules import set_world_rules, world_rules
from tracker.engine.errors import Malformed
from tracker.engine.ruleset import Rules, rules_of
from tracker.engine.state import AnyFight
from tracker.engine.table import Table

MOST_SETS = 20


def _changes(rules: Rules, text: str) -> dict[str, tuple[str, str]]:
    """The world rules that a set changes: what it makes each, and what the book has."""
    fight = rules.fight_type()
    set_world_rules(rules, fight, unpacked(rules, text).options)
    return {e.name: (e.value, e.usual) for e in world_rules(rules, fight) if e.value != e.usual}


def switch_off(rules: Rules, fight: AnyFight, name: str) -> None:
    """Its world rules go back to the book's, except any that the GM has changed since."""
    text, now = fight.house_rules.pop(name), {e.name: e.value for e in world_rules(rules, fight)}
    changes = _changes(rules, text).items()
    set_world_rules(
        rules, fight, {k: usual for k, (value, usual) in changes if now.get(k) == value}
    )
    _note_traits(rules, fight)


def switch_on(rules: Rules, fight: AnyFight, name: str, text: str) -> None:
    if name in fight.house_rules:
        switch_off(rules, fight, name)
    if len(fight.house_rules) >= MOST_SETS:
        raise Malformed(f"A fight has at most {MOST_SETS} sets of house rules.")
    fight.house_rules[name] = text
    set_world_rules(rules, fight, unpacked(rules, text).options)
    _note_traits(rules, fight)


def _note_traits(rules: Rules, fight: AnyFight) -> None:
    sets = (unpacked(rules, text).traits for text in fight.house_rules.values())
    traits = {key: each for found in sets for key, each in found.items()}.values()
    fight.traits = rules.fight_type().traits | {each.name: each.secret for each in traits}


def take_effect(fight: AnyFight, before: dict[str, str], table: Table) -> None:
    """In a fight under way. Those who have fallen already do not fall again."""
    rules = rules_of(table)
    table.traits, fight.fallen = None, fallen(table) if fight.house_rules or fight.game else []
    for each in world_rules(rules, fight):
        if (old := before.get(each.name, "none")) != each.value:
            table.say(f"World rule {each.name}: {old} → {each.value}.", tone="info")
            rules.option_changed(fight, each.name, table)
