"""Real terminals: their keyboards, links and character sets."""
