"""Action points and OP."""
