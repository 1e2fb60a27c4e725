"""Carried damage and the armoury. The prices are in `rules_core/campaign/armoury/prices.py`."""
