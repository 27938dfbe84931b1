"""Units from what the GM wrote about them, and back again."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.bookkeeping.absence import put_in_place
from tracker.engine.bookkeeping.kit import merge_single, renew, traits_of
from tracker.engine.catalogue import Catalogue, look_up
from tracker.engine.errors import Malformed, nearest, quoted, unknown
from tracker.engine.fields import Scope, read_fields, specs, write_fields
from tracker.engine.moments import happens
from tracker.engine.roster.names import choose_key, claim_name
from tracker.engine.ruleset import Rules, rules_of
from tracker.engine.state import AnyFight, Unit, clone
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word, read_int
from tracker.engine.tree import (
    Pairs,
    Tree,
    as_pairs,
    as_text,
    by_folded_key,
    line_of,
    located,
    relocated,
)

_NOT_FIELDS = ("count", "template")
_SERIAL = re.compile(r"(?: ?[0-9]+| \w)$")  # as in `team 2` and `Team B`


class Recruit(NamedTuple):
    """A unit that is in the fight as it was written, and that its game has yet to complete."""

    id: str
    given: dict[str, Any]
    entry: Tree


def muster(fight: AnyFight, entries: Sequence[Tree], table: Table) -> list[Unit]:
    """Add the units of these entries, each a map of fields with perhaps `count` and `template`."""
    return enlist(fight, recruit(fight, entries, table), table)


def recruit(fight: AnyFight, entries: Sequence[Tree], table: Table) -> list[Recruit]:
    """The half of mustering that rolls no dice."""
    recruits: list[tuple[Unit, dict[str, Any], Tree, bool]] = []
    for entry in entries:
        with located(entry):
            given, count = _read_entry(entry, table)
            if len(fight.units) + len(fight.away) + len(recruits) + count > limits.UNITS:
                raise Malformed(f"A fight holds at most {limits.UNITS:,} units.")
            given["side"] = join_side(given["side"], table)
            if (campaign := fight.campaign) and given["side"] != campaign.side:
                given.setdefault("alias", campaign.masks.get(given.get("name", ""), ""))
            model = rules_of(table).unit_type(id="", key="", amendments=fight.amendments, **given)
            recruits += [(clone(model), given, entry, count > 1) for _ in range(count)]

    taken = {*fight.keys, *rules_of(table).kept_keys}
    # Hidden units are numbered last, so that the players see no gap.
    for unit, _, _, numbered in sorted(recruits, key=lambda each: each[0].hidden):
        unit.name = claim_name(fight.numbers, unit.name, numbered=numbered)
        unit.key = choose_key(unit.name, taken)
        taken.add(unit.key)
        fight.keys.append(unit.key)
    for unit, *_ in recruits:
        fight.last_id += 1
        unit.id = f"u{fight.last_id}"
        fight.units[unit.id] = unit
    for unit, _, entry, _ in recruits:
        with located(entry):
            merge_single(unit)
            check_unit(rules_of(table), unit)
            check_traits(unit, table)
    return [Recruit(unit.id, given, entry) for unit, given, entry, _ in recruits]


def enlist(fight: AnyFight, recruits: Sequence[Recruit], table: Table) -> list[Unit]:
    rules, units = rules_of(table), [fight.units[each.id] for each in recruits]
    for unit, (_, given, entry) in zip(units, recruits, strict=True):
        with located(entry):
            rules.enlist(fight, unit, given, table)
    for unit, each in zip(units, recruits, strict=True):
        if unit.away:
            with located(each.entry):
                put_in_place(fight, unit, table)
        happens(table, "joins", unit)
    return units


def _read_entry(entry: Tree, table: Table) -> tuple[dict[str, Any], int]:
    pairs = by_folded_key(entry, "A unit")
    count = 1
    if tree := pairs.pop("count", ("", ""))[1]:
        with located(tree):
            count = read_int(as_text(tree, "count"), "count", 1, limits.UNITS)
    if tree := pairs.pop("template", ("", ""))[1]:
        own = {key: pair for key, pair in pairs.items() if pair[1] != ""}
        pairs = _template(tree, table.catalogue)
        if "weapons" in own:  # a list of its own replaces the template's one weapon
            pairs.pop("weapon", None)
        pairs |= own
    known = specs(rules_of(table).unit_type)
    trees = {
        key: look_up(known[folded], tree, table.catalogue) if folded in known else tree
        for folded, (key, tree) in pairs.items()
    }
    given = read_fields(rules_of(table).unit_type, trees, others=_NOT_FIELDS)
    for needed in ("name", "side"):
        if needed not in given:
            raise Malformed(f"{given.get('name', 'This unit')} needs a {needed}.")
    return given, count


def _template(tree: Tree, catalogue: Catalogue) -> dict[str, tuple[str, Tree]]:
    templates = catalogue.section("templates")
    with located(tree):
        name = match_word("template", as_text(tree, "template"), templates)
        fields = {"name": name[:1].upper() + name[1:], **as_pairs(templates[name], name)}
    return {fold(key): (str(key), relocated(item, line_of(tree))) for key, item in fields.items()}


def party_entries(party: str, side: str, catalogue: Catalogue) -> list[Tree]:
    """A saved party's units: on `side` if one is given, else on their own, else the party's."""
    parties = catalogue.section("parties")
    with located(party):
        name = match_word("party", party, parties)
        if not isinstance(members := relocated(parties[name], line_of(party)), list) or not members:
            raise Malformed(f"The party {name} must be a list of units.")
    entries: list[Tree] = []
    for member in members:
        fields = by_folded_key(member, "A unit")
        if side or "side" not in fields:
            fields["side"] = "side", side or name
        entry = Pairs(fields.values())
        entry.line = line_of(party)
        entries.append(entry)
    return entries


def check_unit(rules: Rules, unit: Unit) -> None:
    for counter in unit.counters:
        taken = ("ammo", "spares", *rules.spendable)
        if rules.has_field(counter.name) or fold(counter.name) in map(fold, taken):
            raise Malformed(
                f"{rules.title} has its own {counter.name}. Call the counter something else."
            )
    if unit.tactic:
        unit.tactic = match_word("tactic", unit.tactic, rules.tactics)


def check_traits(unit: Unit, table: Table) -> None:
    """One that no house rule in force defines does nothing, and that must not pass unnoticed."""
    known = table.fight.traits
    for name, warning in undefined_traits(table.fight, unit).items():
        if nearest(name, known, likeness=0.75):
            raise unknown("trait", name, known)
        table.say(warning, tone="warn")


def undefined_traits(fight: AnyFight, unit: Unit) -> dict[str, str]:
    """Each with its warning."""
    return {
        name: f"No house rule in force defines {unit.name}'s {name}."
        for name, _, _ in traits_of(unit)
        if fold(name) not in map(fold, fight.traits)
    }


def entry_for(
    rules: Rules, fight: AnyFight, unit: Unit, scopes: Iterable[Scope]
) -> Mapping[str, Tree]:
    """A unit as a scenario would list it: rested, unless its `lasting` fields are wanted."""
    wanted = set(scopes)
    untimed = [each for each in unit.conditions if each.last_round is None]
    copy = clone(replace(unit, conditions=untimed))
    for weapon in copy.carried:
        weapon.dropped = False
    if "lasting" not in wanted:
        rules.rest(copy)
        renew(copy)
    fields = write_fields(copy, wanted)
    rules.portable(fight, copy, fields)
    return fields


def join_side(name: str, table: Table) -> str:
    """The spelling that this side already has. Any name makes one, so a slip is remarked on."""
    sides = table.sides
    if known := next((side for side in sides if fold(side) == fold(name)), None):
        return known
    if len(sides) - len(table.fight.former_sides) >= limits.SIDES:
        raise Malformed(f"A fight holds at most {limits.SIDES} sides.")
    table.narrate(_remark_on_slip, name, sides, table)
    sides.append(name)
    return name


def _remark_on_slip(name: str, sides: list[str], table: Table) -> None:
    others = [] if _SERIAL.search(name) else sides
    begun = (side for side in others if fold(side).startswith(fold(name)))
    if others and (like := next(begun, "") or nearest(name, others, likeness=0.75)):
        table.say(f"{quoted(name)} is a new side, and not {quoted(like)}.", tone="warn")
