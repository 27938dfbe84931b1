"""The dice of a written game: how they are written, read and foreseen."""
