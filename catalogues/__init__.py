"""A club's own versions of a game's cards."""
