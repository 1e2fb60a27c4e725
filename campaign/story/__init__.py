"""History: the campaign's log in words, adding to it through the API, and undoing its events."""
