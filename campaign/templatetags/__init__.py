"""Template filters of the campaign pages."""
