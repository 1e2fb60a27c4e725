"""Template filters for the battle pages."""
