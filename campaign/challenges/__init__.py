"""Challenges: games that one player offers and another accepts."""
