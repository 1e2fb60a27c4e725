"""The builder: its panels, what they offer and suggest, and the editor that carries their edits out."""
