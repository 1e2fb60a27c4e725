"""Adeptus Titanicus (2018) at the table, one module a step.

Damage can destroy a Titan, whose death deals more damage. So that no step needs to know what follows it, each yields a
`Doom` where a Titan meets its end, and `catastrophe.settle` plays that out before the step goes on.
"""
