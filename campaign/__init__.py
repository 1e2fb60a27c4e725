"""Campaigns: their log, standings and dashboard."""
