"""A player's legions, their Titans and careers, and the forces formed from them."""
