"""The template tags of the campaign pages."""
