"""Each round's mission: setting or rolling it, and holding the round's battles to it."""
