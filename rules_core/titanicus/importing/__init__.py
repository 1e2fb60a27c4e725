"""Turns another builder's roster into a force. `roster.import_roster` is the way in."""
