"""Offering a one-off battle by a link, and accepting it with a force of one's own."""
