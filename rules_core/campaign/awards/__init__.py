"""The events of voting and awards, and how they stand in a season."""
