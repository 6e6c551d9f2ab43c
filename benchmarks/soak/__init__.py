"""A real `sayso serve` under a steady, varied load for half an hour, to see whether anything in it grows."""
