"""Victory points, objectives and missions, and who wins."""
