"""A force's odds against a chosen target, away from any battle."""
