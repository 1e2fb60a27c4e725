"""Logging an entry, and reading the log through the API. Every change to a battle comes through `services`."""
