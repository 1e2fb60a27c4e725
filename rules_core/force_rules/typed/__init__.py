"""Reads a list as people type it, for any game whose force is cards with weapons on mounts. `reader` is the way in."""
