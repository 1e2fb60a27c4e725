"""Emperor Titans and Mega-Gargants: the entries and datacards that no other unit has."""
