"""Who plays in a campaign, on which side and with what force."""
