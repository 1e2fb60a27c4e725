"""Odds before firing: a fragment for the attack sheet, and the same in the API."""
