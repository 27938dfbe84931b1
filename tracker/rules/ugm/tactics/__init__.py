"""How `auto` plays a unit. Every tactic goes by what its side knows."""

from tracker.rules.ugm.tactics.simple import aggressive, cautious
from tracker.rules.ugm.tactics.veteran import veteran

TACTICS = {"aggressive": aggressive, "cautious": cautious, "veteran": veteran}
