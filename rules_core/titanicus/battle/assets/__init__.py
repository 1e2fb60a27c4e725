"""Battlefield assets and infantry: what stratagems put on the table, and what it does there."""
