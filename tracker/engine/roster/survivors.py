"""A campaign's survivors, as a later fight may bring them back."""

from tracker.engine.bookkeeping.clock import span_in_words
from tracker.engine.fields import parse_inline
from tracker.engine.naming import named_exactly, stem_of
from tracker.engine.questions import Choice
from tracker.engine.state import AnyFight, Survivor, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.engine.tree import Tree, as_pairs


def by_name(table: Table) -> dict[str, Survivor]:
    """Where a template has that name, with what became of them."""
    if not table.fight.campaign:
        return {}
    taken = set(map(fold, table.catalogue.section("templates")))
    return {str(e) if fold(e.name) in taken else e.name: e for e in table.fight.campaign.survivors}


def choices(table: Table) -> list[Choice]:
    return [
        Choice(
            name, str(each), detail=f"As it was after {each.fight}{f', {gone} ago' * bool(gone)}"
        )
        for name, each in by_name(table).items()
        for gone in [time_away(table.fight, each)]
    ]


def time_away(fight: AnyFight, survivor: Survivor) -> str:
    return span_in_words(fight.clock - survivor.clock) if fight.clock > survivor.clock else ""


def namesake(fight: AnyFight, survivor: Survivor) -> Unit | None:
    """One who is here under its name. A Guard 2 is only another guard."""
    return named_exactly(fight, survivor.name) if survivor.name == stem_of(survivor.name) else None


def recall(fight: AnyFight, survivor: Survivor) -> dict[str, Tree]:
    """Its entry. The campaign then remembers it no more, since it is here."""
    if fight.campaign:
        fight.campaign.survivors.remove(survivor)
    return dict(as_pairs(parse_inline(survivor.entry), survivor.name))
