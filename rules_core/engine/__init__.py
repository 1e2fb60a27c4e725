"""Plays any game's entries: decides each into effects, keeps the log, and works out its result."""
