"""Adeptus Titanicus (2018)."""
