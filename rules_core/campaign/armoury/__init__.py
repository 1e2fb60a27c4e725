"""The optional parts of a campaign: carried damage, the armoury and territories."""
