"""Regeneration, where it has no proviso that the GM must judge, such as sunlight."""

import re

from tracker.engine.tree import Tree

_WHOLE = re.compile(
    r"the [^.]{1,40} regains (?P<points>[0-9]{1,3}) hit points at the start of "
    r"(?:its turn|each of its turns)(?: if it has at least 1 hit point)?\."
    r"(?: if the [^.]{1,40} takes (?P<types>[a-z]{1,12}(?: or [a-z]{1,12})?) damage, "
    r"this trait doesn['’]t function [^.]{1,60} next turn\.)?"
    r"(?P<rises> the [^.]{1,40} dies only if it starts its turn with 0 hit points "
    r"and doesn['’]t regenerate\.)?"
)


def read_regeneration(text: str) -> dict[str, Tree]:
    """The fields that play it, or none if the text says anything more."""
    if not (found := _WHOLE.fullmatch(text.lower())):
        return {}
    types = (found["types"] or "").replace(" or ", ", ")
    return {
        "regenerates": found["points"],
        "stopped_by": types,
        "rises": "yes" * bool(found["rises"]),
    }
