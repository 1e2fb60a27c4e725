"""Shooting: one weapon, from its checks to its hits, and what special weapons leave behind."""
