"""Legions and forces under /api/v1/."""
