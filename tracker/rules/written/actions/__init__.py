"""What units do: a game's actions, as commands and as `auto` chooses among them."""
