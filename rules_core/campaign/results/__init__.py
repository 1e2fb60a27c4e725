"""What a result is, and who may change it. Start with `authority`."""
