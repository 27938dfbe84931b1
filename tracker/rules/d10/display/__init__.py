"""What the panes are given to draw."""
