"""Crews over a campaign: what each game and each choice did to them."""
