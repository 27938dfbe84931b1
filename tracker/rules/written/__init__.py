"""Games that are written in one YAML file, in the vocabulary of traits. See docs/own-game.md."""
