"""Missions, objectives and stratagems, and the victory points that they give."""
