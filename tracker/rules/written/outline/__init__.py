"""What a game has: its fields, pools, numbers and statuses. This is read at once."""
