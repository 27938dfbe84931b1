"""Moving, and closing to melee."""
