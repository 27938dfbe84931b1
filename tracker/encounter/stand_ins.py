"""A prepared fight's stand-ins, who hold the party's places until it comes."""

from itertools import product

from tracker.encounter.party import Party
from tracker.engine.bookkeeping.absence import take_out
from tracker.engine.fields import specs
from tracker.engine.naming import named_exactly
from tracker.engine.roster.muster import entry_for
from tracker.engine.roster.names import choose_key, release_name
from tracker.engine.ruleset import Rules
from tracker.engine.running.knowledge import learn
from tracker.engine.state import AnyFight, Unit, clone
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.engine.tree import Tree

_PLACING = ("at", "facing")


def footing(rules: Rules, fight: AnyFight, unit: Unit) -> dict[str, Tree]:
    """The fields that say where and how it stands on this field."""
    known, fields = specs(rules.unit_type), entry_for(rules, fight, unit, ["sheet", "moment"])
    return {k: tree for k, tree in fields.items() if k in _PLACING or known[fold(k)].field.local}


def relieve(rules: Rules, fight: AnyFight, party: Party) -> list[dict[str, Tree]]:
    """Take them off the field, and give the party's members with the places that they held."""
    members, table, before = (
        [dict(each) for each in party.members],
        Table(rules, fight),
        clone(fight),
    )
    lost: list[dict[str, Tree]] = [{"name": name} for name in party.lost]
    for member in (*members, *lost):
        double = named_exactly(fight, str(member["name"]))
        if double and double.side == party.side:
            member |= footing(rules, before, before.everyone[double.id])
            take_out(fight, double, table)
            for numbers in (fight.numbers, fight.public_numbers):
                release_name(numbers, double.name)
            fight.keys.remove(double.key)
    learn(rules, before, fight, [])
    return members


def hand_over_ranges(rules: Rules, before: AnyFight, fight: AnyFight) -> None:
    """With no map, each of the party is as far from everybody as its stand-in was."""
    earlier = {unit.name: unit for unit in before.units.values()}
    known = [(unit, earlier[unit.name]) for unit in fight.units.values() if unit.name in earlier]
    heirs = [(unit, old) for unit, old in known if unit.id != old.id]
    for (heir, stand_in), (other, as_it_was) in product(heirs, known):
        if other is not heir:
            rules.copy_range(before, (stand_in, as_it_was), fight, (heir, other))


def keep_keys(rules: Rules, earlier: AnyFight, fight: AnyFight, side: str) -> None:
    """The GM's fingers know the party's keys. Whoever had one of them here gets another."""
    old = {unit.name: unit.key for unit in earlier.everyone.values() if unit.side == side}
    party = [e for e in fight.everyone.values() if e.side == side and e.name in old]
    for unit in party:
        unit.key = old[unit.name]
    theirs = {unit.key: unit.id for unit in party}
    taken = {*theirs, *rules.kept_keys, *(unit.key for unit in fight.everyone.values())}
    for unit in (e for e in fight.everyone.values() if theirs.get(e.key, e.id) != e.id):
        unit.key = choose_key(unit.name, taken)
        taken.add(unit.key)
    fight.keys = list(dict.fromkeys([*fight.keys, *(e.key for e in fight.everyone.values())]))
