"""Stratagems: the hand, playing a card by its parts, and how long it lasts. A card is `catalogue/plays.py`."""
