"""What the bar does with keys while it waits for an answer: a class for each kind."""
