"""The hex map: its geometry, and the terrain that a scenario draws."""
