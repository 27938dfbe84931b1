"""The party as it leaves a fight for the next."""

from typing import NamedTuple

from tracker.encounter.saved_fight import SavedFight
from tracker.engine.errors import listed
from tracker.engine.fields import specs
from tracker.engine.roster.muster import entry_for
from tracker.engine.state import Unit
from tracker.engine.text import fold
from tracker.engine.tree import Tree


class Party(NamedTuple):
    side: str
    members: list[dict[str, Tree]]  # as a scenario would list them
    left: list[str]  # who and what stays behind, and why
    lost: list[str]  # the names of those who do

    def account(self, *, in_place: bool) -> str:
        names = listed(str(each["name"]) for each in self.members) or "Nobody"
        left = listed([*self.left, *["places", "cover"] * (not in_place), "the order"], most=20)
        return f"{names} {'go' if self.members[1:] else 'goes'} on. Left behind: {left}."


def party_of(earlier: SavedFight) -> Party:
    rules, fight = earlier.rules, earlier.fight
    party, known = Party(fight.players, [], [], []), specs(rules.unit_type)
    for unit in fight.everyone.values():
        if party.side not in (unit.side, rules.allegiance(unit)):
            party.left.extend(
                [f"{unit.name} (a prisoner)"] * (rules.fate(fight, unit) == "captured")
            )
            continue
        if why := _why_it_stays(earlier, unit, party.side):
            party.left.append(f"{unit.name} ({why})")
            party.lost.append(unit.name)
            continue
        fields = entry_for(rules, fight, unit, ["sheet", "lasting"])
        party.members.append({k: v for k, v in fields.items() if not known[fold(k)].field.local})
        timed = (each for each in unit.conditions if each.last_round is not None)
        party.left.extend(f"{unit.name}'s {each.name}" for each in timed)
    party.left.extend(f"the reminder “{each.name}”" for each in fight.reminders)
    return party


def _why_it_stays(earlier: SavedFight, unit: Unit, side: str) -> str:
    if earlier.rules.allegiance(unit) != side:
        return "pressed"
    fate = earlier.rules.fate(earlier.fight, unit) if unit.side == side else "captured"
    return fate if fate in ("dead", "captured") else ""
