"""The campaign pages."""
