"""The course of a round: phases, the First Player, orders, squadrons and Damage Control."""
