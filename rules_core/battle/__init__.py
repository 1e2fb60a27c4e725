"""The engine that every game shares: entries are decided into effects, and effects are applied to the state."""
