"""The set-up page, which takes both players from their forces to round 1."""
