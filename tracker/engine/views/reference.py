"""A rule set's reference, made from its declarations."""

from collections.abc import Iterable

from tracker.engine.bookkeeping.world_rules import WorldRule, world_rules
from tracker.engine.commands import Command
from tracker.engine.fields import Spec, specs
from tracker.engine.meanings import Line, Section
from tracker.engine.ruleset import Rules


def reference(rules: Rules) -> list[Section]:
    own = list(rules.own_commands)
    common = [each for each in rules.commands.values() if each not in own]
    settings = [Line(name, each.help) for name, each in rules.settings.items()]
    fields = [spec for spec in specs(rules.unit_type).values() if spec.name not in rules.settings]
    sections = [
        Section(f"{rules.title} commands", [_command(each) for each in own]),
        Section("Commands in every rule set", [_command(each) for each in common]),
        Section("Fields, for scenarios, add and set", [*_fields(fields), *settings]),
        Section(
            "World rules, for option",
            list(map(_world_rule, world_rules(rules, rules.fight_type()))),
        ),
    ]
    return [section for section in sections if section.lines]


def _world_rule(rule: WorldRule) -> Line:
    return Line(f"{rule.name}={'|'.join(rule.choices) or rule.usual}", rule.help)


def _command(command: Command) -> Line:
    return Line(command.usage, command.help + (f" Key: {command.key}" if command.key else ""))


def _fields(found: Iterable[Spec]) -> list[Line]:
    return [
        Line(spec.name + (f"={'|'.join(spec.choices)}" if spec.choices else ""), spec.field.help)
        for spec in found
    ]
