"""A map from outside the fight: the library's, a scenario's, or a Universal VTT file."""

from pathlib import Path
from typing import Any

from tracker.engine.errors import Malformed
from tracker.engine.fields import read_fields, specs
from tracker.engine.ruleset import Rules
from tracker.engine.text import fold
from tracker.engine.tree import Tree, text_at
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.reading import decode, naming, read_bytes
from tracker.files.vtt import VTT_BYTES, is_vtt, read_vtt
from tracker.space.drawing import SCENERY

_DRAWING = tuple("+.#~_")


def read_scenery(rules: Rules, tree: Tree) -> dict[str, Any]:
    """A drawing, or its fields among other keys."""
    known = specs(rules.fight_type)
    if "map" not in known:
        raise Malformed(f"{rules.title} has no maps.")
    pairs = tree if isinstance(tree, dict) else {"map": tree}
    wanted = {k: v for k, v in pairs.items() if fold(k) in known.keys() & SCENERY}
    found = read_fields(rules.fight_type, wanted)
    if not found.get("map"):
        raise Malformed("There is no map in it.")
    return found


def read_map_file(rules: Rules, path: Path) -> dict[str, Any]:
    with naming(path):
        data = read_bytes(path, VTT_BYTES)
        if is_vtt(path.name, data):
            return read_scenery(rules, vtt_drawing(rules, data)[0])
        text = decode(data)
        bare = text.lstrip().startswith(_DRAWING) and ":" not in text
        return read_scenery(rules, text_at(f"{text}\n", 1) if bare else parse_yaml(text))


def vtt_drawing(rules: Rules, data: bytes) -> tuple[str, list[str]]:
    """With remarks on what was left out."""
    if "scale" not in specs(rules.fight_type):
        raise Malformed(f"This is a map of squares, and {rules.title} is not played on those.")
    return read_vtt(data)
