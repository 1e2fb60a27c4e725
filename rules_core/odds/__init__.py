"""Exact odds, found by playing an entry through its own rules with every fall of the dice that matters."""
