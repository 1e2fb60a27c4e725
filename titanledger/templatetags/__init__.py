"""Template tags for the API reference."""
