"""Titan Legions (1994)."""
