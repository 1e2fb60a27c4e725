"""The organiser's round: what is open in it, pairing the next, and finishing the campaign."""
