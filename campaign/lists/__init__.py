"""The Lists page, on which an organiser checks, locks and shows the lists. `list_guards` enforces it."""
