"""Who wins what: the count of the votes, and the titles that the logs show."""
