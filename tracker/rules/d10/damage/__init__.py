"""What a hit takes: the two lines, the points lost, and wounds."""
