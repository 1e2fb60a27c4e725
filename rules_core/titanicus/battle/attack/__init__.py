"""An attack in the order of the Combat Sequence: `declaration`, `resolution`, `to_hit`, `shields`."""
