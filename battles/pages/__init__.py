"""What the battle pages show and read, worked out from the log. Nothing here knows a game."""
