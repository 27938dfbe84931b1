"""The map pane, and a painter for each kind of map."""
