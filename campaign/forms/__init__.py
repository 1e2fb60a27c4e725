"""The forms with which a campaign is founded and run."""
