"""A campaign as a story: the war between its sides, and its chapters."""
