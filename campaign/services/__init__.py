"""The only ways in which a campaign changes. Pages, the API and the sample campaigns all come through here."""
