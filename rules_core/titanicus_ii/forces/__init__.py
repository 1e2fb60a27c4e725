"""Building, checking and sharing a force."""
