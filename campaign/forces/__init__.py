"""Entering a force in a campaign, and tying its units to their owner's Titans."""
