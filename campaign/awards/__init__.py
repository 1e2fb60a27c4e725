"""Prizes: the awards that players vote for or an organiser gives, and the titles that the logs show."""
