"""What a player sees of a fight and may do in it, whether on a web page or in a terminal."""
