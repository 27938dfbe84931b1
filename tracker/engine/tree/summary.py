"""Written values in a few words, for lists and the log, where YAML would be noise."""

from collections.abc import Iterator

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


def differences(old: Tree, new: Tree, *path: str) -> Iterator[str]:
    """Each part that differs: `Rifle magazine none → 20`."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for before, after in zip(old, new, strict=True):
            yield from differences(before, after, *path, _name(after))
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from differences(old.get(key, ""), new.get(key, ""), *path, clean(key))
    elif old != new:
        yield " ".join(filter(None, [*path, summary(old) or "none", "→", summary(new) or "none"]))


def _name(tree: Tree) -> str:
    return summary(tree.get("name", "")) if isinstance(tree, dict) else ""


def _terms(fields: Tree) -> list[str]:
    pairs = fields.items() if isinstance(fields, dict) else ()
    labelled = ((clean(key).replace("_", " "), summary(tree)) for key, tree in pairs if tree)
    return [label if text in ("yes", "true") else f"{label} {text}" for label, text in labelled]
