"""Which games count for statistics, and what they add up to."""
