"""The dashboard, the standings and the list of campaigns, all read from the projection's tables."""
