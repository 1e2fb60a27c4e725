"""Declaring targets, shooting and close combat."""
