"""What each kind of step on a card does. `steps.py` lists them."""
