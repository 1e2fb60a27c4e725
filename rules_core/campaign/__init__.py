"""A campaign's rules, for any game. Start with `events`, then `season`, which folds them."""
