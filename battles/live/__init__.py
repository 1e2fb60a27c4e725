"""Telling a battle's watchers that there is news."""
