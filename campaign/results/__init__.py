"""Changing a result: from a battle's log to the campaign, and the proposals that wait between the two."""
