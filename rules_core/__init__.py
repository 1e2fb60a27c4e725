"""The games as a plain library: no Django, clock or randomness. Start at `ruleset` and `battle.log`."""
