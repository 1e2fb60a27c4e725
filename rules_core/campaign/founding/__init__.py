"""How a campaign begins, from a preset, and how a trial ends."""
