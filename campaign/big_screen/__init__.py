"""The page for a projector or a television in the hall."""
