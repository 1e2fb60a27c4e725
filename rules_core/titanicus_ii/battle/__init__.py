"""How Titanicus II is played. `kinds` lists what players can log; `units` names what a Titan keeps track of."""
