"""A new campaign with the players, forces and settings of an earlier one."""
