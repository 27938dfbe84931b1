"""Written values in a few words, for lists and the log, where YAML would be noise."""

from tracker.engine.text import clean, fold
from tracker.engine.tree import Tree


def in_words(fields: Tree) -> str:
    """`hero, hd 2, weapon Rifle`."""
    return ", ".join(_terms(fields))


def summary(tree: Tree) -> str:
    """Whatever has a name goes by it."""
    if isinstance(tree, list):
        return " + ".join(map(summary, tree))
    if isinstance(tree, dict):
        fields = {fold(key): item for key, item in tree.items()}
        return summary(fields.get("name") or fields.get("template", "")) or " + ".join(_terms(tree))
    return clean(tree)


def _terms(fields: Tree) -> list[str]:
    pairs = fields.items() if isinstance(fields, dict) else ()
    labelled = ((clean(key).replace("_", " "), summary(tree)) for key, tree in pairs if tree)
    return [label if text in ("yes", "true") else f"{label} {text}" for label, text in labelled]
