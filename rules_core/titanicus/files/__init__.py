"""Forces and cards in other forms: rosters, text for a chat, and the community's data."""
