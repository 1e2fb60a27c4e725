"""The report of a battle, its step-by-step view and its public link."""
