"""`tracker rules`."""

import click

from tracker.cli.output import columns, warn
from tracker.engine.errors import Malformed
from tracker.engine.text import clean
from tracker.files.games import all_games, find_rules, source_of

_LABELS, _WIDTH = 24, 100


@click.command()
@click.argument("rule_set", metavar="[ID]", required=False)
@click.option("--source", is_flag=True, help="Print a written game's file, to start yours from.")
def rules(rule_set: str | None, source: bool) -> None:
    """List the rule sets, or print one's reference."""
    from tracker.effects.reference import trait_reference
    from tracker.engine.views.reference import reference
    from tracker.files.shipped import rules_in_brief

    if source:
        if rule_set is None:
            raise Malformed("Say which game's: tracker rules ID --source.")
        for line in source_of(rule_set).splitlines():
            click.echo(" " * (len(line) - len(line.lstrip(" "))) + clean(line))
        return
    if rule_set is None:
        found, problems = all_games()
        click.echo("\n".join(columns([(each.id, each.title, each.summary) for each in found])))
        warn(problems)
        return
    chosen = find_rules(rule_set)
    for section in [*rules_in_brief(chosen), *reference(chosen), *trait_reference(chosen)]:
        click.echo(f"\n{section.title}")
        for label, value, _ in section.lines:
            beside = f"  {label:{_LABELS}}  {value}"
            click.echo(beside if len(beside) <= _WIDTH else f"  {label}\n      {value}")
