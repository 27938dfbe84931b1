"""Whose turn it is: the slot order, and the batches taken in it."""
