"""What the game shows and offers: each unit's terminal, the forms for its actions, and what is due."""
