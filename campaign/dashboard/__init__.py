"""What the dashboard shows, read from projections alone."""
