"""A player's legions, and the Titans and crews in them."""
