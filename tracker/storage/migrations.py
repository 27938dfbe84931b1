"""How a file of an older format becomes one of the next. docs/saves.md says how to add a step."""

from collections.abc import Callable
from hashlib import blake2b
from typing import Any

from tracker.engine import limits


def _give_identity(old: dict[str, Any]) -> dict[str, Any]:
    """Every reader must come to the same id, since nothing is written until the next command."""
    name = ascii(old.get("name")).encode()
    new = {**old, "id": blake2b(name, digest_size=8).hexdigest()}
    match old:  # each command that is undone may have added a fight's worth of units
        case {"state": dict(state), "undone": {"depth": int(depth)}}:
            keys = state.get("keys")
            new["last_id"] = (len(keys) if isinstance(keys, list) else 0) + depth * limits.UNITS
    return new


# By the format that it reads. Each is given a head or a segment as plain JSON, as it is read.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: _give_identity}
