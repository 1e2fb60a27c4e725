"""The missions that ship with this game. Its book's objective cards are not among our sources."""

from functools import cache

from rules_core.missions.library import Library, our_missions


@cache
def shipped_missions() -> Library:
    return Library(our_missions("cm"))
