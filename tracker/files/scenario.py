"""A scenario: the YAML file from which a fight starts."""

import secrets
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from tracker.engine import limits
from tracker.engine.bookkeeping.world_rules import is_world_rule, set_world_rules
from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import inline, read_fields, read_value, specs
from tracker.engine.roster.muster import Recruit, party_entries, recruit
from tracker.engine.ruleset import Rules, rules_of
from tracker.engine.running.step import open_fight
from tracker.engine.state import AnyFight, Event
from tracker.engine.table import Table
from tracker.engine.text import clean, fold, match_word, read_name
from tracker.engine.tree import Tree, as_pairs, as_text, by_folded_key, line_of, located
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.games import find_rules, written_id
from tracker.files.library import Library
from tracker.files.reading import naming, read_text
from tracker.rules import DEFAULT, read_rules
from tracker.storage.by_name import Saves
from tracker.storage.save import Save

_COMMON_KEYS = (
    "name",
    "about",
    "rules",
    "game",
    "options",
    "house_rules",
    "traits",
    "counters",
    "conditions",
    "units",
)
OWN_TRAITS = "the scenario's"


class Opening(NamedTuple):
    """A fight at the start of its first round, not yet saved."""

    rules: Rules
    fight: AnyFight
    events: list[Event]

    @property
    def warnings(self) -> list[str]:
        """What was accepted, but may be a slip."""
        return [each.text for each in self.events if each.round == 0 and each.tone == "warn"]

    def save_as(self, name: str, saves: Saves, id: str = "") -> Save:
        self.fight.name = self.fight.name or read_name(name)
        state = msgspec.json.decode(msgspec.json.encode(self.fight))
        return saves.create(name, self.rules.id, state, self.events, id)


def read_scenario(path: Path, *, rules: str | None = None, seed: int | None = None) -> Opening:
    with naming(path):
        return parse_scenario(read_text(path), rules=rules, seed=seed)


def parse_scenario(text: str, *, rules: str | None = None, seed: int | None = None) -> Opening:
    return open_scenario(scenario_tree(text), rules=rules, seed=seed)


def scenario_tree(text: str) -> dict[str, Tree]:
    tree = parse_yaml(text)
    if not tree:
        raise Malformed("The file is empty. A scenario has rules: and units:.")
    if not isinstance(tree, dict):
        raise Malformed(
            "This is not a scenario, which has rules: and units:. "
            "tracker import reads other tools' files.",
            line_of(tree),
        )
    return tree


def open_scenario(
    tree: Tree,
    *,
    rules: str | None = None,
    seed: int | None = None,
    catalogue: Library | None = None,
    logging: bool = True,
    party: str = "",
    house_rules: Mapping[str, str] = {},
) -> Opening:
    """`rules` is for a scenario that names none; without `seed`, one is picked at random.

    With a `catalogue`, the game is that library's.
    `party` is the players' side, where that is known, and `house_rules` are a campaign's.
    """
    table, recruits = lay_out(tree, rules, catalogue, logging, party, house_rules)
    table.fight.seed = secrets.randbits(48) if seed is None else seed % 2**63
    open_fight(recruits, table)
    return Opening(rules_of(table), table.fight, table.events)


def lay_out(
    tree: Tree,
    rules: str | None = None,
    catalogue: Library | None = None,
    logging: bool = False,
    party: str = "",
    house_rules: Mapping[str, str] = {},
) -> tuple[Table, list[Recruit]]:
    """All of opening a scenario that comes before the first die."""
    pairs = as_pairs(tree, "A scenario")
    common = {
        fold(key): item for key, item in pairs.items() if fold(key) in map(fold, _COMMON_KEYS)
    }
    own = {key: item for key, item in pairs.items() if fold(key) not in common}
    named, game = common.get("rules", ""), common.get("game", "")
    library = catalogue or Library(check_rules(named, rules, game), live=False)
    rule_set = library.rules
    fight = _setting(rule_set, _with_map(own, library), common, library, house_rules)
    fight.party = party
    if name := common.get("name"):
        with located(name):
            fight.name = read_name(as_text(name, "name"))
    units = common.get("units") or []
    if not isinstance(units, list):
        raise Malformed("units must be a list: begin each unit with '- '.", line_of(units))
    table = Table(rule_set, fight, logging=logging, catalogue=library)
    if about := read_value(str, common.get("about", ""), "about"):
        table.say(about, tone="info")
    with library.explaining():
        return table, recruit(fight, list(listed_entries(units, library, fight)), table)


def _with_map(own: dict[str, Tree], library: Library) -> dict[str, Tree]:
    """With the library's map in place of its name."""
    name = by_folded_key(own, "A scenario").get("map", ("", ""))[1]
    if not isinstance(name, str) or "\n" in name or not any(map(str.isalpha, name)):
        return own
    with located(name):
        entry = library.section("maps")[match_word("map", name, library.section("maps"))]
    kept = by_folded_key(entry if isinstance(entry, dict) else {"map": entry}, "A map")
    given = by_folded_key(own, "A scenario")
    return dict((kept | given | {"map": kept["map"]}).values())


def _setting(
    rules: Rules,
    own: dict[str, Tree],
    common: dict[str, Tree],
    library: Library,
    kept: Mapping[str, str],
) -> AnyFight:
    """A fight with nobody in it. A world rule may stand at the top, but `options` comes first."""
    options, others_too = specs(type(rules.fight_type().options)), specs(rules.fight_type)

    def is_above(key: str, tree: Tree) -> bool:
        """Where a name means both, a world rule takes the words that it knows."""
        if fold(key) in others_too:
            return fold(key) in options and fold(inline(tree)) in options[fold(key)].choices
        return is_world_rule(rules, key)

    above = {key: tree for key, tree in own.items() if is_above(key, tree)}
    others = {key: tree for key, tree in own.items() if key not in above}
    fight: AnyFight = rules.fight_type(**read_fields(rules.fight_type, others, "key", _COMMON_KEYS))
    if kept or any(map(common.get, ("houserules", "traits"))):
        from tracker.effects.adopting import switch_on
        from tracker.files.house_rules import adopt

        for name, text in kept.items():
            switch_on(rules, fight, name, text)
        adopt(rules, fight, common.get("houserules", ""), library)
        written = {
            key: common[key] for key in ("traits", "counters", "conditions") if key in common
        }
        adopt(rules, fight, {OWN_TRAITS: written} if "traits" in written else {}, library)
    set_world_rules(rules, fight, above | as_pairs(common.get("options", ""), "options"))
    return fight


def listed_entries(units: list[Tree], library: Library, fight: AnyFight) -> Iterator[Tree]:
    """The units as listed, with each `{party: NAME}` in place as its members."""
    listed = 0
    for unit in filter(None, units):
        entries = [unit]
        pairs = by_folded_key(unit, "A unit")
        if "party" in pairs:
            party, side = (as_text(pairs.pop(key, ("", ""))[1], key) for key in ("party", "side"))
            for key, _ in pairs.values():
                raise Malformed(f"A party takes only a side, not {quoted(key)}.", line_of(key))
            entries = party_entries(party, side, library)
            joined = as_text(by_folded_key(entries[0], "A unit")["side"][1], "side")
            fight.party_names[clean(joined)] = match_word(
                "party", party, library.section("parties")
            )
        listed += len(entries)
        if listed > limits.UNITS:
            raise Malformed(f"A fight holds at most {limits.UNITS:,} units.", line_of(unit))
        yield from entries


def check_rules(named: Tree, asked: str | None, game: Tree = "") -> Rules:
    """The rule set that a file names, or holds whole. It must be the one asked for, if any was."""
    with located(named):
        name = as_text(named, "rules") or asked or DEFAULT
        rules = read_rules(written_id(name.lower()), game) if game else find_rules(name)
        if asked and fold(asked) != fold(rules.id):
            raise Malformed(f"This file is for {rules.id}, not {find_rules(asked).id}.")
    return rules
