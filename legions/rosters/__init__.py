"""Reads force files: our own JSON and other builders' rosters. It knows formats but no game, and needs no database."""

from legions.rosters.limits import MAX_BYTES
from legions.rosters.reading import read_force

__all__ = ["MAX_BYTES", "read_force"]
