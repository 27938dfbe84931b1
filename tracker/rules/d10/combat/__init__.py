"""The attack, from its target to its damage or suppression. Start at `attack`."""
