"""A battle as a file to save, or as text for the command line."""
