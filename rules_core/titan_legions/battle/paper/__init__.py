"""The game on paper, with the figures that its rules play by."""
