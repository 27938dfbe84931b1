"""The templates, weapons and parties that a field or a command can name."""

from collections.abc import Mapping
from typing import Protocol

import msgspec

from tracker.engine.errors import Malformed, unknown
from tracker.engine.fields import Spec, optional, specs
from tracker.engine.text import fold, match_word
from tracker.engine.tree import Tree, line_of, located, relocated


class Catalogue(Protocol):
    def section(self, name: str) -> Mapping[str, Tree]:
        """The entries under `templates`, `weapons` or `parties`, by name."""


class EmptyCatalogue:
    def section(self, name: str) -> Mapping[str, Tree]:
        return {}


def look_up(spec: Spec, tree: Tree, catalogue: Catalogue) -> Tree:
    """The library's entry, if the value is the bare name of one."""
    if not spec.field.catalogue or not isinstance(tree, str) or not any(map(str.isalpha, tree)):
        return tree
    entries = catalogue.section(spec.field.catalogue)
    with located(tree):
        if fold(tree) == "none":
            return tree
        if fold(tree) not in map(fold, entries):
            raise Malformed(f"{unknown(spec.name, tree, entries)}{_how_to_write(spec)}")
        name = match_word(spec.name, tree, entries)
    entry = entries[name]
    if isinstance(entry, dict) and "name" not in map(fold, entry):
        entry = {"name": name, **entry}
    return relocated(entry, line_of(tree))


def _how_to_write(spec: Spec) -> str:
    kind = optional(spec.kind)[0]
    if spec.field.read or not (isinstance(kind, type) and issubclass(kind, msgspec.Struct)):
        return ""
    parts = [f"{each.name}: …" for each in specs(kind).values()][:3]
    return f" Or write your own, as {{{', '.join(parts)}}}."
