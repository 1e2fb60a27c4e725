"""A player's legions: Titans, crews, maniples and forces."""
