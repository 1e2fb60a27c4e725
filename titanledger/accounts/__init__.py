"""Signing up, signing in and API tokens."""
