"""Plays rounds through the battle page in Chromium, for `taps.py`."""
