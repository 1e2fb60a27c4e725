"""What a game's rules work with: the state, the entries, their effects, and the scene in which one is played."""
