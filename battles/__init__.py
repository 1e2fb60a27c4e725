"""Logging, viewing and correcting a battle."""
