"""Traits: at this moment, if this holds, do this. docs/house-rules.md has the language."""
