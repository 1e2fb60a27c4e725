"""Reading other builders' rosters and our own force files, and uploading them. The readers know no game."""
