"""How Titan Legions is played. `entry_list` lists what players can log; `units` names what a unit keeps track of."""
