"""Adeptus Titanicus II (2000), the Titan rules for Epic 40,000."""
