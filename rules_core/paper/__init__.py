"""What any game puts on paper, as data."""
