"""A campaign's settings, its objectives and its cards."""
