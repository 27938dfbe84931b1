"""How `auto` plays a unit. Every tactic goes by what its side knows."""

from tracker.rules.tne.tactics.simple import aggressive, cautious
from tracker.rules.tne.tactics.veteran import veteran

TACTICS = {"aggressive": aggressive, "cautious": cautious, "veteran": veteran}
