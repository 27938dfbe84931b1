"""Running an order: its arguments, the pure step, and what must hold afterwards."""
