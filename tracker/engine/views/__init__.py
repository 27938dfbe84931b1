"""What people read: the board as the GM or a side knows it, and the reference."""
