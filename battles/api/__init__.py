"""The battle routes of the API."""
