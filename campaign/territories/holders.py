"""How a territory's holder is named and told apart: by a colour, and by a mark for those who cannot see it."""

from collections.abc import Mapping

from msgspec import Struct

from rules_core.campaign.season import Season
from rules_core.campaign.territories.holdings import Holder
from rules_core.campaign.war.sides import EMBLEMS, banners_of


class Flag(Struct, frozen=True):
    name: str
    mark: str = ""  # A side's emblem, or a player's initials.
    colour: str = "unclaimed"  # A class of campaign/sides.css.


def holder_name(holder: Holder, names: Mapping[int, str]) -> str:
    return names[holder.member] if holder.member else holder.side or "Unclaimed"


def flags_of(season: Season, names: Mapping[int, str]) -> dict[Holder, Flag]:
    """For all who ever held a territory, so that each looks alike in every round. Players wear their side's colour."""
    territories, banners = season.territories, banners_of(season.settings.sides)
    holders = dict.fromkeys(each.holder for each in territories.handovers)
    flags = {Holder(): Flag("Unclaimed")}
    for holder in holders:
        if holder.side:
            banner = banners.get(holder.side)
            flags[holder] = (
                Flag(holder.side, banner.emblem, f"side-{banner.colour}") if banner else Flag(holder.side, "?")
            )
    members = [holder.member for holder in holders if holder.member]
    for place, member in enumerate(members, start=len(banners)):
        banner = banners.get(territories.side_of(Holder(member)))
        mark = _initials(names[member], {flag.mark for flag in flags.values()}) or str(member)
        flags[Holder(member)] = Flag(names[member], mark, f"side-{banner.colour if banner else place % len(EMBLEMS)}")
    return flags


def _initials(name: str, taken: set[str]) -> str:
    """Its first letter and, if another player has that, a later one too. Empty if all are taken."""
    letters = [letter for letter in name if letter.isalnum()] or ["?"]
    return next((mark for later in ("", *letters[1:]) if (mark := letters[0].upper() + later) not in taken), "")
