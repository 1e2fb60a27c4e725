"""Dice that the site rolls for a crew."""

import secrets
from collections.abc import Iterator

from campaign.actions import permit_for, write_as
from campaign.models import Member
from rules_core.campaign.crews.events import SiteRolled
from rules_core.campaign.season import Season


def roll_for(*, actor: Member, member: int, unit: str, key: str | None = None) -> range:
    """Makes every roll that the Titan is owed. It decides under the log's lock, so asking again rolls nothing."""
    permit_for(actor, member)

    def rolls(season: Season) -> Iterator[SiteRolled]:
        veteran = season.barracks.find(member, unit)
        if veteran and veteran.unsettled and veteran.unsettled.escape_owed:
            yield SiteRolled(member, unit, "escape", (_d6(),))
        elif veteran and not season.barracks.rules.free_choice:
            for _ in range(veteran.rolls_due):
                yield SiteRolled(member, unit, "honour", (_d6(), _d6()))

    return write_as(actor, rolls, key=key)


def _d6() -> int:
    return secrets.randbelow(6) + 1
