"""Maps of hexes, which have ground and no edges."""
