"""Maps of squares, with walls and doors on the edges between them."""
