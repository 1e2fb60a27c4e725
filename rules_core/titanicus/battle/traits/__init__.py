"""The weapon traits that have a step of their own."""
