"""The forms that a battle offers, and how a filled-in one becomes an entry. Several pages share them."""
