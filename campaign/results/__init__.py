"""A fixture's result: reporting it, proposing a change, and an organiser's ruling."""
