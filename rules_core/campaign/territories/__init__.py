"""Territories: staked on a fixture, and taken by whoever wins it."""
