"""Every game that can be played: those that ship, the GM's `games/ID.yaml`, and a fight's copy."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tracker.engine.data_files import data_folder
from tracker.engine.errors import Malformed, quoted
from tracker.engine.ruleset import Rules
from tracker.engine.text import fold, match_word
from tracker.files.reading import naming, read_text
from tracker.folders import home
from tracker.rules import coded_ids, copied_rules, load_rules, read_rules, rule_set_ids

GAMES = "games"
_SUFFIXES = (".yaml", ".yml")
_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_MOST_GAMES = 200


class Games(NamedTuple):
    usable: list[Rules]
    problems: list[str]


def _files() -> list[Path]:
    with suppress(OSError):
        found = (each for each in (home() / GAMES).iterdir() if each.suffix.lower() in _SUFFIXES)
        return sorted(each for each in found if not each.name.startswith("."))[:_MOST_GAMES]
    return []


def game_id(path: Path) -> str:
    """A folder is named after it, and so it is plain."""
    if not _ID.fullmatch(name := "-".join(path.stem.lower().split())):
        raise Malformed(
            f"{quoted(path.stem)} cannot name a game. Use up to 40 letters, figures and hyphens."
        )
    return name


def _own() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in _files():
        with suppress(Malformed):
            found.setdefault(game_id(path), path)
    return found


def find_rules(name: str) -> Rules:
    if fold(name) in map(fold, shipped := rule_set_ids()):
        return load_rules(name)
    own = _own()
    return _read_game(own[match_word("rule set", name, [*shipped, *own])])


def _read_game(path: Path) -> Rules:
    with naming(path):
        return _game_in(game_id(path), read_text(path))


@lru_cache(maxsize=32)
def _game_in(id: str, text: str) -> Rules:
    from tracker.engine.tree.yaml import parse_yaml  # PyYAML is slow to import

    return read_rules(id, parse_yaml(text))


def rules_of_state(id: str, state: Mapping[str, Any]) -> Rules:
    """A fight in a written game plays its own copy, whatever has become of the file."""
    copy = state.get("game")
    return copied_rules(written_id(id), copy) if copy and isinstance(copy, str) else load_rules(id)


def written_id(id: str) -> str:
    if not _ID.fullmatch(id) or id in coded_ids():
        raise Malformed(f"{quoted(id)} cannot name a written game.")
    return id


def all_games() -> Games:
    """A broken one stops no other."""
    found = Games(list(map(load_rules, rule_set_ids())), [])
    for path in _files():
        try:
            with naming(path):
                if fold(name := game_id(path)) in (fold(each.id) for each in found.usable):
                    raise Malformed(f"There is a game called {name} already. Rename the file.")
            found.usable.append(_read_game(path))
        except Malformed as error:
            found.problems.append(str(error))
    return found


def source_of(name: str) -> str:
    """A written game's file, as it was typed."""
    own, shipped = _own(), rule_set_ids()
    if (id := match_word("rule set", name, [*shipped, *own])) in coded_ids():
        others = " or ".join(each for each in shipped if each not in coded_ids())
        raise Malformed(f"{id} is written in Python, and has no such file. Start from {others}.")
    with naming(path := data_folder(id) / "game.yaml" if id in shipped else own[id]):
        return read_text(path)
