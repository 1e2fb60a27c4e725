"""Campaigns, whatever the game: what their logs hold, and the standings and careers that follow from them."""
