"""How Titan Legions is played. `rules` sends each entry to its step; `units` names what a unit keeps track of."""
