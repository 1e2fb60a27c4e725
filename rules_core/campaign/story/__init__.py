"""A campaign's events in words, for History."""
