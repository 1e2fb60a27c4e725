"""Moves, collisions and terrain."""
