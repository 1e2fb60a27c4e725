"""Drives and watches a whole running site, for `load.py` and `memory.py`."""
