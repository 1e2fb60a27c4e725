"""A Titan's career: its chapters, the honours taken between them, and who replaces it when it is lost."""
