"""What the games' force builders share: reading a force, checking an edit, and a ready-made builder for card lists."""
