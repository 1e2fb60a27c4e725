"""Puts each thing that a list mentions where a thing of its kind belongs: a weapon on the last Titan, and so on.

Indentation and brackets only decide what the kinds leave open, such as whether a Titan is still in the maniple.
"""
