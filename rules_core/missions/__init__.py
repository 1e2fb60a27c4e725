"""Missions as cards, for every game: their objectives and deployment, their checks, and those that ship."""
