"""The map: its drawing, its pages for players, and the organiser's editor."""
