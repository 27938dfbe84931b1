"""World rules: a game's options, and every number and table in its book."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tracker.engine.book import unpacked
from tracker.engine.errors import unknown
from tracker.engine.fields import inline, specs, write_fields, write_value
from tracker.engine.ruleset import Rules
from tracker.engine.state import AnyFight
from tracker.engine.text import fold
from tracker.engine.tree import Tree, as_pairs, by_folded_key, line_of


class WorldRule(NamedTuple):
    name: str
    value: str
    usual: str  # as the book has it
    help: str
    choices: tuple[str, ...] = ()


def world_rules(rules: Rules, fight: AnyFight) -> list[WorldRule]:
    found = [
        WorldRule(
            each.name,
            inline(each.write(fight.options)),
            inline(write_value(each.default)),
            each.field.help,
            each.choices,
        )
        for each in specs(type(fight.options)).values()
    ]
    if book := rules.book:
        usual = {each.name: each.value for each in book.entries()}
        found += [
            WorldRule(name, value, usual.get(name, "none"), help, choices)
            for name, value, help, choices in book.entries(fight.amendments)
        ]
    return found


def is_world_rule(rules: Rules, name: str) -> bool:
    return fold(name) in specs(type(rules.fight_type().options)) or bool(
        rules.book and rules.book.has(name)
    )


def set_world_rules(rules: Rules, fight: AnyFight, changes: Mapping[str, Tree]) -> None:
    options, numbers = specs(type(fight.options)), {}
    for name, tree in changes.items():
        if spec := options.get(fold(name)):
            if tree != "":
                setattr(fight.options, spec.attribute, spec.read(tree))
        elif rules.book and rules.book.has(name):
            numbers[name] = tree
        else:
            known = (each.name for each in world_rules(rules, fight))
            raise unknown("option", name, known, line_of(name))
    if rules.book and numbers:
        fight.amendments = rules.book.amend(fight.amendments, numbers)
        for unit in fight.everyone.values():
            unit.amendments = fight.amendments


def changed_world_rules(rules: Rules, fight: AnyFight, *, lasting: bool = False) -> dict[str, Tree]:
    """As a scenario's `options`. The `lasting` ones are those that are not about one field.

    One that the GM has put back to the book's is among them, if house rules would change it again.
    """
    known, plain = specs(type(fight.options)), rules.fight_type()
    for each in written_out(fight).values():
        _, options = by_folded_key(each, "").get("options", ("", ""))
        set_world_rules(rules, plain, as_pairs(options, "options"))
    restored = (
        {each.name: each.usual for each in world_rules(rules, plain) if each.value != each.usual}
        if fight.house_rules
        else {}
    )
    changed = restored | write_fields(fight.options) | unpacked(fight.amendments)
    local = {each.name for each in known.values() if lasting and each.field.local}
    return {name: tree for name, tree in changed.items() if name not in local}


def written_out(fight: AnyFight) -> dict[str, Any]:
    """Its house rules, as a scenario may hold them."""
    return {name: unpacked(text) for name, text in fight.house_rules.items()}
