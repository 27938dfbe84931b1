"""`tracker rules`."""

import click

from tracker.cli.output import columns
from tracker.effects.reference import trait_reference
from tracker.engine.views.reference import reference
from tracker.files.shipped import rules_in_brief
from tracker.rules import load_rules, rule_set_ids

_LABELS, _WIDTH = 24, 100


@click.command()
@click.argument("rule_set", metavar="[ID]", required=False)
def rules(rule_set: str | None) -> None:
    """List the rule sets, or print one's reference."""
    if rule_set is None:
        found = map(load_rules, rule_set_ids())
        click.echo("\n".join(columns([(each.id, each.title, each.summary) for each in found])))
        return
    chosen = load_rules(rule_set)
    for section in [*rules_in_brief(chosen.id), *reference(chosen), *trait_reference(chosen)]:
        click.echo(f"\n{section.title}")
        for line in section.lines:
            beside = f"  {line.label:{_LABELS}}  {line.value}"
            click.echo(beside if len(beside) <= _WIDTH else f"  {line.label}\n      {line.value}")
