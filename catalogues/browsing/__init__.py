"""The Cards page, where anyone reads and searches the shipped cards of every game."""
