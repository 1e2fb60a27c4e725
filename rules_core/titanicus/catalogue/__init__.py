"""The cards that forces are built from: their shapes, their data and finding them by name."""
