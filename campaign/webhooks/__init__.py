"""Sends a campaign's pairings, results and posts to the club's Discord or Slack."""
