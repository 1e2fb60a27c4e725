"""Other builders' rosters, and our own text for a chat.

`roster.import_roster` is the way in, and `chat.writing.as_text(force, catalogue)` the way out.
"""
