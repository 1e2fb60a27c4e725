"""Reads a sheet of results. `games` leads: it finds the table, reads each row, then weighs the rows together."""
