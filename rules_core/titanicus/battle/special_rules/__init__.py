"""Where boons meet this game: the facts that they may name, and the rolls and figures that they change."""
