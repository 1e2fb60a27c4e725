"""The missions that ship with this game."""

from functools import cache

from rules_core.missions.library import Library, missions_in, our_missions
from rules_core.missions.objectives import MEASURES

USUAL, OPEN = "titanic-clash", "open"
TABLE_WIDE = ("Cursed Earth", "Dawn Attack", "Dusk Attack", "Unhallowed Ground", "War of Fates")


@cache
def shipped_missions() -> Library:
    clash, open_battle, *blanks = missions_in(__name__, "missions.toml")
    measures = (*MEASURES, *(objective.per for objective in clash.objectives))
    return Library(
        (clash, open_battle, *our_missions(), *blanks), usual=USUAL, measures=measures, stratagems=TABLE_WIDE
    )
