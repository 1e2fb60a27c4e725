"""Deleting a campaign, once everyone who has something in it agrees."""
