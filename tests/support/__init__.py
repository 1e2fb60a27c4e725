"""Fixtures and settings that the test packages share."""
