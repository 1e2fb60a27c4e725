"""What hits do to shields and systems, and how they are repaired."""
