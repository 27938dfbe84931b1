"""The next fight of a campaign: a field, with the party on it as it stands."""

import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from tracker.crashes import contained
from tracker.effects.adopting import switch_on
from tracker.encounter.party import Party, party_of
from tracker.encounter.saved_fight import SavedFight
from tracker.encounter.stand_ins import footing, hand_over_ranges, keep_keys, relieve
from tracker.encounter.survivors import left_alive, masks, remembered, who_may_return
from tracker.engine import limits
from tracker.engine.bookkeeping.world_rules import changed_world_rules
from tracker.engine.errors import Malformed, Refusal, listed
from tracker.engine.fields import inline, parse_inline, specs, write_fields
from tracker.engine.order import Order, make_order
from tracker.engine.roster.muster import undefined_traits
from tracker.engine.ruleset import Rules
from tracker.engine.running.knowledge import start_afresh
from tracker.engine.running.step import Done, step
from tracker.engine.state import AnyFight, Campaign, Event, clone
from tracker.engine.table import Table
from tracker.engine.text import fold, fold_name, read_name
from tracker.engine.tree import Tree, as_pairs, by_folded_key
from tracker.engine.verbs.reinforcements import muster_order
from tracker.files.games import find_rules
from tracker.files.library import Library
from tracker.files.opening import parse_start, starting_point
from tracker.files.reading import check_size, decode, naming, read_bytes
from tracker.files.scenario import OWN_TRAITS, Opening, check_rules, open_scenario, scenario_tree
from tracker.files.shipped import Sample
from tracker.space.drawing import SCENERY
from tracker.storage.bundle import BUNDLE_BYTES, is_bundle
from tracker.storage.documents import new_id
from tracker.storage.save import Save

Battlefield = Path | Sample | SavedFight | Literal["same map"] | None  # None is an empty field


class NextFight(NamedTuple):
    save: Save
    remarks: list[str]  # what came along, what stayed behind, and any slip in the scenario


def next_fight(
    earlier: SavedFight, field: Battlefield, name: str, seed: int | None = None
) -> NextFight:
    """The earlier fight is not changed, and nor is a prepared encounter."""
    with contained():
        party = party_of(earlier)
        opening = _open(earlier, field, party, seed)
        fight, link, own_id = opening.fight, earlier.campaign, new_id()
        fight.campaign = Campaign(
            id=link.id if link else earlier.head.id,
            previous=earlier.head.id,
            owner=own_id,
            number=link.number + 1 if link else 2,
            begun=time.time_ns(),
            side=party.side,
            masks=masks(earlier.fight, party.side),
            survivors=remembered(earlier.fight, alive := left_alive(earlier, party.side)),
        )
        keep_keys(earlier.rules, earlier.fight, fight, party.side)
        fight.clock, fight.auto_dice = earlier.fight.clock, earlier.fight.auto_dice
        fight.same_numbers |= earlier.fight.same_numbers
        if kept_as := earlier.fight.party_names.get(party.side):
            fight.party_names[party.side] = kept_as
        remarks = [f"After {earlier.name}: {party.account(in_place=field == 'same map')}"]
        if (
            carried := _world_rules(earlier.rules, earlier.fight).items()
            & _world_rules(earlier.rules, fight).items()
        ):
            remarks.append(f"World rules as before: {listed(sorted(map(' '.join, carried)))}.")
        if kept := _house_rules(earlier.fight):
            remarks.append(f"House rules as before: {listed(kept)}.")
        members = {fold_name(str(each["name"])) for each in party.members}
        ours = (unit.name for unit in fight.everyone.values() if unit.side == party.side)
        if others := [name for name in ours if fold_name(name) not in members]:
            remarks.append(f"Already on the party's side here: {listed(others)}.")
        remarks += who_may_return(fight, fight.campaign, alive)
        warnings = opening.warnings
        opening.events.extend(Event(text, fight.round, "info") for text in remarks)
        return NextFight(opening.save_as(name, earlier.saves, own_id), [*remarks, *warnings])


def title_of(path: Path) -> str:
    """A scenario's own name, or else its file's. Any mistake in it is told when it is opened."""
    name = ""
    with suppress(Refusal):
        keys = by_folded_key(scenario_tree(decode(read_bytes(path))), "A scenario")
        name = read_name(inline(keys.get("name", ("", ""))[1]))
    return (name or path.stem)[: limits.NAME - 20]


def rolled_for_the_party(fight: AnyFight) -> bool:
    """A fight opens without a question, even at a table that rolls its own initiative."""
    party = (unit for unit in fight.units.values() if unit.side == fight.party)
    return not fight.auto_dice and any(getattr(e, "rolled_initiative", False) for e in party)


def _world_rules(rules: Rules, fight: AnyFight) -> dict[str, str]:
    """Those that the table has changed, and that are not about one field."""
    return {k: inline(tree) for k, tree in changed_world_rules(rules, fight, lasting=True).items()}


def _open(earlier: SavedFight, field: Battlefield, party: Party, seed: int | None) -> Opening:
    if field is None or field == "same map":
        opening = _from_scenario(earlier, _same_map(earlier, party) if field else {}, party, seed)
        opening.fight.mustering = True
        return opening
    if isinstance(field, SavedFight):
        log = [line.event for line in field.log()][::-1]
        return _from_prepared(earlier, Opening(field.rules, clone(field.fight), log), party, seed)
    path = field.path if isinstance(field, Sample) else field
    with naming(path.stem.lstrip("0123456789-") if isinstance(field, Sample) else path):
        text = decode(data := read_bytes(path, BUNDLE_BYTES), BUNDLE_BYTES)
        if is_bundle(text):
            return _from_prepared(
                earlier, Opening(*starting_point(parse_start(data)), []), party, seed
            )
        check_size(len(data))
        return _from_scenario(earlier, scenario_tree(text), party, seed, isinstance(field, Sample))


def _same_map(earlier: SavedFight, party: Party) -> dict[str, Tree]:
    """With its doors as they are, and a stand-in wherever one of the party is."""
    rules, fight = earlier.rules, earlier.fight
    ours = (unit for unit in fight.units.values() if unit.side == party.side)
    units: list[Tree] = [
        {"name": unit.name, "side": unit.side} | footing(rules, fight, unit) for unit in ours
    ]
    ground = {k: v for k, v in write_fields(fight).items() if k in (*SCENERY, "charted")}
    return ground | {"options": dict(changed_world_rules(rules, fight)), "units": units}


def _check_rules(earlier: SavedFight, rules: Rules) -> None:
    if rules.id != earlier.rules.id:
        raise Malformed(f"That is for {rules.title}, and this campaign is {earlier.rules.title}.")


def _from_scenario(
    earlier: SavedFight, tree: dict[str, Tree], party: Party, seed: int | None, sample: bool = False
) -> Opening:
    """The party takes the places of its namesakes, or in a sample of all the sample's own."""
    keys, rules = by_folded_key(tree, "A scenario"), _as_it_stands(earlier.rules)
    if fold(inline(named := keys.get("rules", ("", ""))[1])) not in ("", fold(rules.id)):
        _check_rules(earlier, check_rules(named, None))
    units = keys.pop("units", ("", []))[1] or []
    if isinstance(units, list):
        theirs = open_scenario(tree, seed=0, logging=False).fight.players if sample else None
        units = _masked(earlier, _with_party(rules, units, party, theirs), party.side)
    given = {*keys, *map(fold, as_pairs(keys.get("options", ("", ""))[1], "options"))}
    carried = {
        k: v for k, v in _world_rules(earlier.rules, earlier.fight).items() if fold(k) not in given
    }
    scenario = (
        {k: parse_inline(v) for k, v in carried.items()} | dict(keys.values()) | {"units": units}
    )
    kept, library = _house_rules(earlier.fight), Library(rules, live=False)
    return open_scenario(scenario, catalogue=library, seed=seed, party=party.side, house_rules=kept)


def _as_it_stands(rules: Rules) -> Rules:
    """A new fight has the edits to a written game, unless its file is gone or broken."""
    try:
        return find_rules(rules.id)
    except Malformed:
        return rules


def _house_rules(fight: AnyFight) -> dict[str, str]:
    """The fight's own copies, so that an edit still comes in only when it is asked for."""
    return {name: text for name, text in fight.house_rules.items() if name != OWN_TRAITS}


def _trait_warnings(fight: AnyFight) -> set[str]:
    return {text for e in fight.everyone.values() for text in undefined_traits(fight, e).values()}


def _with_party(rules: Rules, units: list[Tree], party: Party, theirs: str | None) -> list[Tree]:
    members, others = [dict(each) for each in party.members], []
    by_name: dict[str, dict[str, Tree]] = {fold_name(name): {} for name in party.lost}
    by_name |= {fold_name(str(each["name"])): each for each in members}
    unplaced, known = (
        iter([each for each in members if "benched" not in each]),
        specs(rules.unit_type),
    )
    for unit in filter(None, units):
        fields = {key: tree for key, (_, tree) in by_folded_key(unit, "A unit").items()}
        side, name = (fold_name(inline(fields.get(key, ""))) for key in ("side", "name"))
        if theirs is not None and side == fold_name(theirs):
            heir = next(unplaced, {})
        elif side == fold_name(party.side) and name in by_name and "count" not in fields:
            heir = by_name[name]
        else:
            others.append(unit)
            continue
        for key, spec in known.items():
            if key in fields and (spec.field.local or spec.field.scope == "moment"):
                heir[spec.name] = fields[key]
    return [*members, *others]


def _masked(earlier: SavedFight, units: list[Tree], side: str) -> list[Tree]:
    """One who returns has its old alias from the start, so that its name is never seen."""
    known = masks(earlier.fight, side)
    for unit in (each for each in units if known and isinstance(each, dict)):
        fields = {key: inline(tree) for key, (_, tree) in by_folded_key(unit, "A unit").items()}
        name, theirs = fields.get("name", ""), fold_name(fields.get("side", ""))
        if name in known and "alias" not in fields and theirs != fold_name(side):
            unit["alias"] = known[name]
    return units


def _from_prepared(
    earlier: SavedFight, opening: Opening, party: Party, seed: int | None
) -> Opening:
    """Its own state, so that every range and place that the GM set up holds."""
    rules, fight, events = opening
    _check_rules(earlier, rules)
    fight.seed = secrets.randbits(48) if seed is None else seed % 2**63

    def carry_out(fight: AnyFight, order: Order) -> AnyFight:
        done = step(rules, fight, order, catalogue=earlier.library)
        assert isinstance(done, Done)  # nobody is asked
        events.extend(done.events)
        return done.fight

    fight.party, fight.mustering = party.side, fight.round == 1
    own, warned = _world_rules(earlier.rules, fight), _trait_warnings(fight)
    for name, text in _house_rules(earlier.fight).items():
        if name not in fight.house_rules:
            switch_on(rules, fight, name, text)
    mended = warned - _trait_warnings(fight)
    events[:] = [each for each in events if each.text not in mended]
    now, wanted = _world_rules(earlier.rules, fight), _world_rules(earlier.rules, earlier.fight)
    for name in sorted(wanted, key=lambda name: -name.count(".")):  # a table's rows first
        if name not in own and wanted[name] != now.get(name):
            fight = carry_out(fight, make_order("option", name=name, value=wanted[name]))
    before, members = clone(fight), relieve(rules, fight, party)
    fight = carry_out(fight, muster_order(members)) if members else fight
    if not rules.map(fight, None):
        hand_over_ranges(rules, before, fight)
    known = masks(earlier.fight, party.side)
    for unit in fight.everyone.values():
        unit.alias = unit.alias or known.get(unit.name, "") * (unit.side != party.side)
    start_afresh(Table(rules, fight), events, party.side)
    fight.name, fight.mustering = "", False
    return Opening(rules, fight, events)
