"""The missions that ship with this game. The cards that its Titans draw are in `catalogue/`."""

from functools import cache

from rules_core.missions.library import Library, missions_in, our_missions


@cache
def shipped_missions() -> Library:
    standard, *blanks = missions_in(__name__, "missions.toml")
    return Library((standard, *our_missions("cm"), *blanks))
