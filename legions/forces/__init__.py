"""Forming, changing, pricing and sharing forces."""
