"""The pages of a fight: the GM's, the players', and those that open from them."""
