"""Territories: where they lie, what they give, and who takes them by winning the fixture on which they are staked."""
