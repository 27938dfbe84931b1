"""Starting an encounter from a file: a scenario, or a whole encounter that was exported."""

from itertools import chain
from pathlib import Path
from typing import TypedDict, Unpack

from tracker.engine.errors import Malformed
from tracker.engine.ruleset import Rules
from tracker.engine.running.invariants import faults, stray_ids
from tracker.engine.state import AnyFight
from tracker.engine.text import clean, fold
from tracker.engine.tree.yaml import parse_yaml
from tracker.engine.views.board import Board
from tracker.files.games import rules_of_state
from tracker.files.reading import check_size, decode, naming, read_bytes
from tracker.files.scenario import Opening, check_rules, parse_scenario
from tracker.rules import read_rules
from tracker.storage.bundle import BUNDLE_BYTES, Bundle, damaged, is_bundle, unpack
from tracker.storage.by_name import Saves
from tracker.storage.save import Save


def open_file(path: Path, saves: Saves, name: str | None = None) -> Save:
    """Under `name`, or the file's own title, with a number if that is taken."""
    start = read_start(path)
    title = start.head.name if isinstance(start, Bundle) else start.fight.name
    usable = (each for each in (title, clean(path.stem)) if any(map(str.isalnum, each)))
    return start.save_as(saves.free_name(name or next(usable, "Encounter")), saves)


class Terms(TypedDict, total=False):
    rules: str | None  # for a scenario that names none; any other file must agree
    seed: int | None
    default_seed: int  # unlike `seed`, no mistake if the file has dice of its own


def read_start(path: Path, **terms: Unpack[Terms]) -> Opening | Bundle:
    with naming(path):
        return parse_start(read_bytes(path, BUNDLE_BYTES), **terms)


def parse_start(data: bytes, **terms: Unpack[Terms]) -> Opening | Bundle:
    text, rules, seed = decode(data, BUNDLE_BYTES), terms.get("rules"), terms.get("seed")
    if not is_bundle(text):
        check_size(len(data))
        seed = terms.get("default_seed") if seed is None else seed
        return parse_scenario(text, rules=rules, seed=seed)
    if seed is not None:
        raise Malformed("An exported encounter has its own dice, and takes no seed.")
    bundle = unpack(text)
    if not bundle.head.state.get("game"):
        check_rules(bundle.head.rules, rules)
    elif rules and fold(rules) != fold(bundle.head.rules):
        raise Malformed(f"This file is for {clean(bundle.head.rules)}, not {clean(rules)}.")
    _check_fits(bundle)
    return bundle


def starting_point(start: Opening | Bundle) -> tuple[Rules, AnyFight]:
    if isinstance(start, Opening):
        return start.rules, start.fight
    rules = rules_of_state(start.head.rules, start.head.state)
    return rules, rules.read_state(start.head.state)


def _check_fits(bundle: Bundle) -> None:
    try:
        rules, fight = starting_point(bundle)
        if rules.source:
            read_rules(rules.id, parse_yaml(rules.source))
        past = map(rules.read_state, bundle.states())
        strays = (fault for each in past for fault in stray_ids(rules, each))
        fault = next(chain(strays, faults(rules, fight)), None)
        Board(rules, fight).to_json()
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        # The changes and the ids in a state are followed as they stand, so this is their check.
        raise damaged(error) from None
    if fault:
        raise damaged(fault)
