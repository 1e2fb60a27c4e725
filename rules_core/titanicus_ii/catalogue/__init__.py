"""The cards of Titanicus II: the samples that ship, and those that a club enters."""
