"""The cards of Titan Legions: those that ship, and those that a club enters."""
