"""Playing a battle. `rules` sends each entry to its step; `titan` names the tracks and marks that they share."""
