"""Surrender and prisoners."""
