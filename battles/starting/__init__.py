"""A player's list of battles, and starting one."""
