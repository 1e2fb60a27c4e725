"""Carried damage and the armoury. What things cost is in `prices`."""
