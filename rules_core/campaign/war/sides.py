"""How the sides are told apart. Each has a colour and an emblem, by its place in the settings' list."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from rules_core.campaign.members.players import Members
from rules_core.names import listed

EMBLEMS = "◆▲●■★✚▼✖"  # As many as there can be sides. campaign/sides.css has their colours.


class Banner(Struct, frozen=True):
    side: str
    colour: int  # The CSS class is `side-0`, `side-1`...
    emblem: str


def banners_of(sides: Sequence[str]) -> dict[str, Banner]:
    return {side: Banner(side, place, EMBLEMS[place]) for place, side in enumerate(sides)}


def in_a_sentence(side: str) -> str:
    """A plural of one word takes an article: “the Loyalists”, but “Chaos” and “House Raven”."""
    return f"the {side}" if re.fullmatch(r"\w{3,}[^aiou]s", side) else side


def headcount(members: Members, sides: Sequence[str]) -> dict[str, int]:
    playing = Counter(player.side for player in members.values() if player.active)
    return {side: playing[side] for side in sides}


def balance_hint(headcount: Mapping[str, int]) -> str:
    """Where a newcomer would help most. Empty while nobody has a side."""
    fewest, most = min(headcount.values(), default=0), max(headcount.values(), default=0)
    if fewest == most:
        return "The sides are even." if most else ""
    short = (in_a_sentence(side) for side, players in headcount.items() if players == fewest)
    return f"Join {listed(short)} to even the sides."
