"""How Titanicus II is played. `kinds` lists what players can log; `titan` names what a Titan keeps track of."""
