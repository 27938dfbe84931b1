"""Those who do not go on with the party, but whom a later fight may see again."""

from collections.abc import Iterator

from tracker.encounter.saved_fight import SavedFight
from tracker.engine import limits
from tracker.engine.errors import listed
from tracker.engine.fields import inline, specs
from tracker.engine.naming import stem_of
from tracker.engine.roster.muster import entry_for
from tracker.engine.roster.survivors import namesake
from tracker.engine.state import AnyFight, Campaign, Survivor, Unit
from tracker.engine.text import fold

_AT_LARGE = "at large"


def left_alive(earlier: SavedFight, side: str) -> list[Survivor]:
    """Those of this one fight, with the wounds that they took from it."""
    return list(_left_alive(earlier, side))[: limits.SURVIVORS]


def remembered(earlier: AnyFight, latest: list[Survivor]) -> list[Survivor]:
    """With those of the fights before, unless one of that very name has been seen since."""
    seen = {each.name for each in earlier.everyone.values() if each.name == stem_of(each.name)}
    seen |= {each.name for each in latest}
    older = earlier.campaign.survivors if earlier.campaign else []
    return [*latest, *(each for each in older if each.name not in seen)][: limits.SURVIVORS]


def masks(fight: AnyFight, side: str) -> dict[str, str]:
    """One who has come back and been unmasked loses its old one."""
    found = dict(fight.campaign.masks) if fight.campaign else {}
    found |= {each.name: each.alias for each in fight.everyone.values() if each.side != side}
    return {name: alias for name, alias in found.items() if alias}


def who_may_return(fight: AnyFight, campaign: Campaign, latest: list[Survivor]) -> Iterator[str]:
    """For the GM, as the next fight opens."""
    if absent := [each for each in latest if not namesake(fight, each)]:
        yield f"+ can bring back {listed(map(str, absent), 'or', most=6)}."
    for each in campaign.survivors:
        if each.fate != _AT_LARGE and namesake(fight, each):
            yield (
                f"This {each.name} is as written here, with no wound or kit from {each.fight}. "
                "For those, leave it out of the scenario, and press +."
            )
    for unit in fight.everyone.values():
        if campaign.masks.get(unit.name) == unit.alias:
            yield f"{unit.name} is known as {unit.alias}, as before."


def _left_alive(earlier: SavedFight, side: str) -> Iterator[Survivor]:
    rules, fight = earlier.rules, earlier.fight
    known = specs(rules.unit_type)
    behind = {key for key, spec in known.items() if spec.field.local or spec.field.ties}
    fates = ((unit, _fate(earlier, unit, side)) for unit in fight.everyone.values())
    for unit, fate in sorted(fates, key=lambda pair: pair[1] == _AT_LARGE):
        if fate:
            fields = entry_for(rules, fight, unit, ["sheet", "lasting"])
            entry = {k: v for k, v in fields.items() if fold(k) not in (*behind, "benched")}
            yield Survivor(unit.name, fate, earlier.name, fight.clock, inline(entry))


def _fate(earlier: SavedFight, unit: Unit, side: str) -> str:
    """Nothing for one who goes on with the party, or who fell."""
    fate, own = earlier.rules.fate(earlier.fight, unit), earlier.rules.allegiance(unit)
    if fate in ("down", "dead"):
        return ""
    if fate or own != unit.side:
        return "captured"
    return "" if own == side else "fled" if unit.fled else _AT_LARGE
