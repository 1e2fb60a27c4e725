"""Building, pricing and checking a force."""
