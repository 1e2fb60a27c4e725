"""A list for one battle, chosen before the game or added after it."""
