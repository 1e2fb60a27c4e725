"""What an organiser sets, and what members say, about damage, the armoury and territories.

No source gives the official amounts, so every default here is a house value.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules_core.campaign.armoury.prices import Economy, Price
from rules_core.campaign.events import Amount, MemberEvent, OrganiserEvent
from rules_core.campaign.fixtures.result_events import Damage
from rules_core.campaign.territories.map import MOST_TERRITORIES, TerritoryName, renames


class EconomySet(OrganiserEvent, frozen=True, tag="economy-set"):
    """Holds from here on, so a new price never reaches an old purchase. Only the opening balance is restated.

    `renamed` gives territories' new names by their old ones. Left out, the site works it out from the two maps.
    """

    economy: Economy
    renamed: Annotated[dict[TerritoryName, TerritoryName], Meta(max_length=MOST_TERRITORIES)] | None = None

    def with_renames(self, before: Economy) -> "EconomySet":
        """Fills in `renamed` as the event is written, so that replay decides nothing."""
        return replace(self, renamed=renames(before.map, self.economy.map) or None) if self.renamed is None else self


class Granted(OrganiserEvent, frozen=True, tag="granted"):
    """Armoury points given, or taken away if negative."""

    member: int
    amount: Amount


class Repaired(MemberEvent, frozen=True, tag="repaired"):
    """Takes this much damage off each track. With no `tracks`, it takes off all."""

    unit: str
    tracks: Damage | None = None


class Replaced(MemberEvent, frozen=True, tag="replaced"):
    """A new machine of the same pattern takes a wreck's place in the force, under its own `name` if it has one."""

    unit: str
    name: Annotated[str, Meta(max_length=120)] = ""


class Refit(Struct, frozen=True, forbid_unknown_fields=True):
    """One unit's points in the old force and in the new, by the same cards. 0 means that it is not there."""

    unit: str
    name: str
    before: Price
    after: Price


class Refitted(OrganiserEvent, frozen=True, tag="refitted"):
    """Pays for the force entered by event number `entered`. The site prices it for a player."""

    member: int
    entered: int
    changes: tuple[Refit, ...]


class OverspendKept(OrganiserEvent, frozen=True, tag="overspend-kept"):
    """Lets a purchase stand, by its event's number, though a correction has left it unaffordable."""

    event: int
