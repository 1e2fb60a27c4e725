"""What the crew pages and their API show and read."""
