"""The odds of an attack that is about to be made."""
