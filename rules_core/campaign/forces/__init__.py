"""What stands in for a list that is missing, and what one earns when it is added after the game."""
