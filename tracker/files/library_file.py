"""One library file. A mistake costs only the entry that it is in, if the rest can be read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from tracker.engine.errors import Malformed
from tracker.engine.fields import Spec, find_spec, specs
from tracker.engine.ruleset import Rules
from tracker.engine.text import fold, match_word, read_name
from tracker.engine.tree import Tree, as_pairs, located
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.maps import read_scenery
from tracker.files.reading import naming, read_text

SECTIONS = ("templates", "weapons", "parties", "maps")


Read = tuple[dict[str, dict[str, Tree]], list[str]]


def read_library_file(path: Path, rules: Rules, *, trusted: bool = False) -> Read:
    return read_library(path, lambda: parse_yaml(read_text(path)), rules, trusted=trusted)


def read_library(
    source: object,
    whole: Callable[[], Tree],
    rules: Rules,
    *,
    trusted: bool = False,
    strict: bool = False,
) -> Read:
    """Its sound entries by section and name, and a line about each thing that was skipped.

    If it is `strict`, the first of those is raised.
    """
    sections: dict[str, dict[str, Tree]] = {}
    problems: list[str] = []

    @contextmanager
    def skipping(tree: Tree) -> Iterator[None]:
        try:
            with nullcontext() if strict else naming(source), located(tree):
                yield
        except Malformed as error:
            if strict:
                raise
            problems.append(str(error))

    with skipping(""):
        for key, entries in as_pairs(whole(), "A library file").items():
            with skipping(key):
                section = match_word("section", key, SECTIONS)
                for name, entry in as_pairs(entries, section).items():
                    with skipping(name):
                        if not trusted:
                            _CHECKS[section](rules, name, entry)
                        sections.setdefault(section, {})[read_name(name)] = entry
    return sections, problems


def _weapon_spec(rules: Rules) -> Spec:
    for spec in specs(rules.unit_type).values():
        if spec.field.catalogue == "weapons":
            return spec
    raise Malformed(f"{rules.title} keeps no weapons in the library. Keep a template.")


def _check_template(rules: Rules, name: str, entry: Tree, others: tuple[str, ...] = ()) -> None:
    for key, tree in as_pairs(entry, name).items():
        if fold(key) not in others:
            spec = find_spec(rules.unit_type, key, others=others)
            # A bare name may be that of an entry in another file: it is looked up when used.
            if tree != "" and not (spec.field.catalogue and _may_name_an_entry(tree)):
                spec.read(tree)


def _may_name_an_entry(tree: Tree) -> bool:
    return not isinstance(tree, dict) or "name" in map(fold, tree)


def _check_weapon(rules: Rules, name: str, entry: Tree) -> None:
    unnamed = isinstance(entry, dict) and "name" not in map(fold, entry)
    _weapon_spec(rules).read({"name": name, **as_pairs(entry, name)} if unnamed else entry)


def _check_party(rules: Rules, name: str, entry: Tree) -> None:
    if not isinstance(entry, list) or not entry:
        raise Malformed(f"The party {name} must be a list of units.")
    for member in entry:
        _check_template(rules, "A unit", member, ("count", "template"))


_CHECKS: dict[str, Callable[[Rules, str, Tree], object]] = {
    "templates": _check_template,
    "weapons": _check_weapon,
    "parties": _check_party,
    "maps": lambda rules, name, entry: read_scenery(rules, entry),
}
