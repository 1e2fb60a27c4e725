"""How Titanicus II is played. `entry_list` lists what players can log; `titan` names what a Titan keeps track of."""
