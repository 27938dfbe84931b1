"""The samples and the rules in brief that ship with each rule set, under `data/ID/`."""

from pathlib import Path
from typing import NamedTuple

from tracker.engine.data_files import data_folder, shipped_tree
from tracker.engine.data_files import load_table as load_table  # public under this name
from tracker.engine.fields import read_value
from tracker.engine.meanings import Line, Section
from tracker.engine.ruleset import Rules
from tracker.engine.text import clean, fold
from tracker.engine.tree import as_pairs
from tracker.rules import DEFAULT, rule_set_ids


class Sample(NamedTuple):
    id: str
    rules: str
    path: Path
    name: str
    about: str


def samples() -> list[Sample]:
    """The main rule set's first. A number in front of a file's name only orders them."""
    found = []
    for rules in sorted(rule_set_ids(), key=lambda each: each != DEFAULT):
        for path in sorted((data_folder(rules) / "samples").glob("*.yaml")):
            pairs = as_pairs(shipped_tree(rules, f"samples/{path.stem}"), path.name)
            name, about = (str(clean(pairs[key])) for key in ("name", "about"))
            found.append(Sample(path.stem.lstrip("0123456789-"), rules, path, name, about))
    return found


def find_sample(name: str) -> Sample | None:
    return next((each for each in samples() if fold(name) in map(fold, (each.id, each.name))), None)


def rules_in_brief(rules: Rules) -> list[Section]:
    """`data/ID/reference.yaml`, or a written game's `reference`: headings, each over its terms."""
    tree = rules.sections.get("reference", "")
    if not rules.source and (data_folder(rules.id) / "reference.yaml").is_file():
        tree = shipped_tree(rules.id, "reference")
    return [
        Section(heading, [Line(*pair) for pair in terms.items()])
        for heading, terms in read_value(dict[str, dict[str, str]], tree or {}, "reference").items()
    ]
