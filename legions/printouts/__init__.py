"""A force's terminals on paper."""
