"""The war between a campaign's sides, and the chapters of its story."""
