"""Imports other builders' rosters. `importer.import_roster` is the way in."""
