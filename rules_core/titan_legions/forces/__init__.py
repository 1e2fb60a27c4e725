"""Armies of company, support and special cards."""
