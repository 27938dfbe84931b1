"""How `auto` plays a unit. Every tactic goes by what its side knows."""

from tracker.rules.d10.tactics.simple import aggressive, cautious
from tracker.rules.d10.tactics.veteran import veteran

TACTICS = {"aggressive": aggressive, "cautious": cautious, "veteran": veteran}
