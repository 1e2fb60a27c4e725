"""Sheets of results, in and out. Reading one needs no database, so nothing is imported here."""
