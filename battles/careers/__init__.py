"""What a one-off battle does for its Titans' careers, and agreeing its result."""
