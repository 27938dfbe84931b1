"""What is kept track of alike in every game: turns, time, conditions, kit and world rules."""
