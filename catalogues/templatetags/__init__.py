"""Template tags for odds and printouts."""
