"""The turn: its phases, whose go it is, and moves."""
