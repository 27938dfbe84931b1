"""The YAML that comes with the tracker, under data/."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar

import msgspec

from tracker.engine.tree import Tree

T = TypeVar("T")


def data_folder(rules_id: str) -> Path:
    return Path(import_module("tracker.data").__path__[0]) / rules_id


@cache
def shipped_tree(rules_id: str, name: str) -> Tree:
    from tracker.engine.tree.yaml import parse_yaml  # only now: PyYAML is slow to import

    return parse_yaml((data_folder(rules_id) / f"{name}.yaml").read_text(encoding="utf-8"))


def load_table(rules_id: str, name: str, kind: type[T]) -> T:
    """A rule set's table of numbers, `data/ID/NAME.yaml`, checked against `kind`."""
    plain = msgspec.json.encode(shipped_tree(rules_id, name), enc_hook=str)
    return msgspec.json.decode(plain, type=kind, strict=False)
