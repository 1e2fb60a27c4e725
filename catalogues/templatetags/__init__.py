"""Template tags for missions."""
