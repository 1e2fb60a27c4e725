"""Setting up a round: who meets whom, and who marches."""
