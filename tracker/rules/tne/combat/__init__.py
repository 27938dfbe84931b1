"""Attacks: direct and indirect fire, melee, and the hits and danger zones that they leave."""
