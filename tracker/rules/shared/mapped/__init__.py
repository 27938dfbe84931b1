"""A fight that may be on a map of squares. Start at `ruleset.py`."""
