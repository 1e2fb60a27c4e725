"""Rules of a unit's own that its player chooses to use: Household abilities, knightly qualities, Princeps traits."""
