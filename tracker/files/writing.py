"""Writing files for people: readable YAML, and never over something that is there."""

import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import yaml

from tracker.engine.errors import Refusal
from tracker.engine.text import clean
from tracker.engine.tree import Tree
from tracker.storage.atomic import patiently, replace_file, sync_folder
from tracker.storage.by_name import is_device

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,4}")


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)  # lists sit under their key, as people write them

    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """Small numbers, yes and no go bare. What another reader could mistake is quoted."""
    kind = "int" if _INTEGER.fullmatch(text) else "bool" if text in ("yes", "no") else "str"
    style = "|" if "\n" in text else None
    return dumper.represent_scalar(f"tag:yaml.org,2002:{kind}", str(text), style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_multi_representer(str, _represent_text)
_Dumper.add_multi_representer(dict, yaml.SafeDumper.represent_dict)
_Dumper.add_multi_representer(list, yaml.SafeDumper.represent_list)


def to_yaml(tree: Tree) -> str:
    """The inverse of `parse_yaml`."""
    return yaml.dump(
        tree,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=100,
    )


def write_new(path: Path, data: bytes) -> None:
    """Never half a file, and never in place of another."""
    if sys.platform == "win32" and is_device(path.name):
        raise Refusal(f"Windows keeps the name {clean(path.name)} for a device. Choose another.")
    try:
        path.touch(exist_ok=False)  # claims the name
    except FileExistsError:
        raise Refusal(f"{clean(str(path))} already exists. Choose another name.") from None
    except (OSError, ValueError) as error:
        raise _not_written(path, error) from None
    try:
        with tempfile.TemporaryDirectory(prefix=".tracker-", dir=path.parent) as aside:
            replace_file(Path(aside, "draft"), data)
            patiently(Path(aside, "draft").replace, path)
    except OSError as error:
        with suppress(OSError):
            path.unlink()
        raise _not_written(path, error) from None
    sync_folder(path.parent)


def _not_written(path: Path, error: Exception) -> Refusal:
    return Refusal(f"Cannot write {clean(str(path))}: {getattr(error, 'strerror', error)}.")
