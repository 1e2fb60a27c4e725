"""The card editor: its pages, and a form for any card of any game, drawn from its struct's type."""
