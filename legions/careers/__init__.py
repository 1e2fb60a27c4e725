"""A Titan's career: its chapters, and who replaces it when it is lost."""
