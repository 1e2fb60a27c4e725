"""A whole campaign as one file, to keep or to carry to another site."""
