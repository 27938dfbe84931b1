"""What every Foundry actor and item has."""

from tracker.engine.text import fold
from tracker.engine.tree import Tree
from tracker.files.importers.json_tree import map_in, text_in


def system_of(document: Tree) -> dict[str, Tree]:
    """Its game's own figures, which were under `data` before Foundry 10."""
    return map_in(document, "system") or map_in(document, "data")


def kind_of(document: Tree) -> str:
    return fold(text_in(document, "type"))
