"""Results by Legio, maniple and mission: the page and its API."""
