"""Finding the numbers of the opposition that give a side a wanted chance to win."""
