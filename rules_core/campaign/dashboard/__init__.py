"""What the dashboard shows of a season, besides its standings."""
