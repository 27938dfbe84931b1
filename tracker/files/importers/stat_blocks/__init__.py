"""Fifth edition's stat blocks, for any game with hit points and an Armour Class."""

from tracker.engine.fields import specs
from tracker.engine.ruleset import Rules

FIELDS = ("hp", "ac")


def is_at_home(rules: Rules) -> bool:
    """Whether a game is of fifth edition's kind, and not an older one that goes by Hit Dice."""
    known = specs(rules.unit_type)
    return "con" in known or "hd" not in known
