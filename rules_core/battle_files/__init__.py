"""Reads and writes a battle as a file."""
