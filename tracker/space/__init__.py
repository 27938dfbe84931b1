"""Maps, for any game: how they are drawn and edited, and sight and routes on them."""
