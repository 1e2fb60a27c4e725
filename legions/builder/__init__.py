"""The force builder, and a force's history of changes."""
