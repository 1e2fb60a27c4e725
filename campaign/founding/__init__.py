"""Founding a campaign, or the next season of one."""
