"""`house` and `use`. What they run is imported only when they do, to keep start-up quick."""

from functools import partial
from typing import Annotated

from tracker.engine.bookkeeping.world_rules import world_rules
from tracker.engine.commands import Arg, Command, Players, command
from tracker.engine.errors import Malformed, listed
from tracker.engine.moments import Traits
from tracker.engine.questions import Choice
from tracker.engine.ruleset import Rules, rules_of
from tracker.engine.state import AnyFight, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word


def traits_for(rules: Rules, table: Table) -> Traits:
    from tracker.effects.rolls import TraitsAtTable

    return TraitsAtTable(table)


def _sets(table: Table, actor: None) -> list[Choice]:
    return [
        Choice(n) for n in dict.fromkeys([*table.fight.house_rules, *table.catalogue.house_rules])
    ]


@command("house")
def house(
    fight: AnyFight,
    table: Table,
    name: Annotated[
        str, Arg("Which house rules?", choices=_sets, free=True, rest=True, asked=True)
    ] = "",
    *,
    off: bool = False,
) -> None:
    """Switch a set of house rules on, or `off`. Alone, it brings in your edits to them."""
    from tracker.effects import adopting

    rules, kept = rules_of(table), table.catalogue.house_rules
    before = {each.name: each.value for each in world_rules(rules, fight)}
    if name:
        names = [match_word("set of house rules", name, fight.house_rules if off else kept)]
    else:
        names = [each for each in fight.house_rules if off or fold(each) in map(fold, kept)]
    if not names:
        advice = "" if kept else " A set is a file in the data folder's library/house-rules/."
        raise Malformed(
            f"None from your library is in force. It has {listed(kept) or 'none'}.{advice}"
        )
    for each in names:
        if off:
            adopting.switch_off(rules, fight, each)
            table.say(f"House rules {each} are off.", tone="info")
            continue
        text, old = table.catalogue.read_house_rules(each), fight.house_rules.get(each)
        if text != old:
            adopting.switch_on(rules, fight, each, text)
        news = "are on" if old is None else "are as they were" if text == old else "have your edits"
        table.say(f"House rules {each} {news}.", tone="info")
    adopting.take_effect(fight, before, table)


def _usable(table: Table, actor: Unit | None) -> list[Choice]:
    from tracker.effects.using import offers

    return offers(table, actor) if actor and table.fight.traits else []


def _ready(rules: Rules, fight: AnyFight, unit: Unit, *, by_player: bool = False) -> str:
    """The traits that it could use now."""
    if not (fight.traits and (fight.house_rules or rules.vocabulary.may_use)):
        return ""
    table = Table(rules, fight).aside()
    table.author = unit.id * by_player
    usable = _usable(table, unit) if rules.standing(fight, unit) else []
    return listed((each.value for each in usable if each.enabled), "or", most=3)


def use(
    fight: AnyFight,
    table: Table,
    actor: Annotated[Unit, Arg("Who uses a trait?")],
    name: Annotated[str, Arg(metavar="TRAIT", choices=_usable, free=True, rest=True)] = "",
    *,
    on: Annotated[Unit | None, Arg(metavar="TARGET")] = None,
) -> None:
    """Use a trait of your own that waits for it, such as a medkit or a battle cry."""
    from tracker.effects.using import use_trait

    use_trait(table, actor, name, on)


def commands_for(rules: Rules) -> list[Command]:
    theirs, any_ = partial(_ready, rules, by_player=True), partial(_ready, rules)
    players = Players(offered=lambda *asked: bool(theirs(*asked)), naming=theirs)
    return [house, Command("use", use, "J", available=lambda *a: bool(any_(*a)), players=players)]
