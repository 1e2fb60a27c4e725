"""The battle pages."""
