"""Inked text, its columns, and the themes that colour it."""
