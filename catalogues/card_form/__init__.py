"""The form that edits any card of any game, drawn from its struct's type."""
