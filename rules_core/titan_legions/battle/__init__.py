"""How Titan Legions is played. `kinds` lists what players can log; `units` names what a unit keeps track of."""
