"""Adeptus Titanicus (2018) at the table. `kinds.py` lists its entries, and each folder holds one part of the game."""
