"""The events about the armoury: its settings, grants and purchases."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules_core.campaign.armoury.prices import Economy, Price
from rules_core.campaign.events import Amount, Event, MemberEvent, OrganiserEvent, Story
from rules_core.campaign.fixtures.result_events import TrackDamage
from rules_core.campaign.territories.map import MOST_TERRITORIES, TerritoryName, renames


class EconomySet(OrganiserEvent, frozen=True, tag="economy-set"):
    """New settings from here on. Past purchases keep their prices, but a new opening balance reaches everyone.

    `renamed` gives territories' new names by their old ones. Left out, the site works it out from the two maps.
    """

    VERSION = 2
    economy: Economy
    renamed: Annotated[dict[TerritoryName, TerritoryName], Meta(max_length=MOST_TERRITORIES)] | None = None

    def filled_in(self, before: Economy) -> "EconomySet":
        """Supplies what was left out as the event is written, so that replay decides nothing."""
        said = before if self.economy.limit_rises is None else self.economy
        economy = replace(self.economy, limit_rises=said.limit_rises is not False)
        renamed = renames(before.map, economy.map) or None if self.renamed is None else self.renamed
        return replace(self, economy=economy, renamed=renamed)

    def words(self, story: Story) -> str:
        return "The settings for damage, the armoury and territories were changed."


class Granted(OrganiserEvent, frozen=True, tag="granted"):
    """Armoury points given, or taken away if negative."""

    member: int
    amount: Amount

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)}’s armoury was adjusted by {self.amount:+,}."


class Repaired(MemberEvent, frozen=True, tag="repaired"):
    """Takes this much damage off each track. With no `tracks`, it takes off all."""

    unit: str
    tracks: TrackDamage | None = None

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)} repaired {story.titan(self.member, self.unit)}."


class Replaced(MemberEvent, frozen=True, tag="replaced"):
    """A new machine of the same pattern takes a wreck's place in the force, under its own `name` if it has one."""

    unit: str
    name: Annotated[str, Meta(max_length=120)] = ""

    def words(self, story: Story) -> str:
        wreck = story.titan(self.member, self.unit)
        heir = "" if self.name in ("", wreck) else f" with {self.name}"
        return f"{story.player(self.member)} replaced {wreck}{heir}."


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

    def words(self, story: Story) -> str:
        if not self.changes:
            return f"The changes to {story.player(self.member)}’s force cost nothing."
        return f"{story.player(self.member)} refitted {', '.join(change.name for change in self.changes)}."


class Outfitted(Event, frozen=True, tag="outfitted"):
    """The units that marched in a list for one battle, and are dearer than in the force that the member has paid for.

    The armoury pays the difference when the game counts, and only once for each unit.
    """

    member: int
    fixture: int
    changes: tuple[Refit, ...]

    def words(self, story: Story) -> str:
        names = ", ".join(change.name for change in self.changes)
        return f"{story.player(self.member)} outfitted {names} for {story.pairing(self.fixture)}."

    def reaches_back(self, is_counted: Callable[[int], bool]) -> bool:
        return is_counted(self.fixture)


class OverspendKept(OrganiserEvent, frozen=True, tag="overspend-kept"):
    """Lets a purchase stand, by its event's number, though a correction has left it unaffordable."""

    event: int

    def words(self, story: Story) -> str:
        return f"The purchase in event {self.event} was allowed to stand."


KINDS = (EconomySet, Granted, Repaired, Replaced, Refitted, Outfitted, OverspendKept)
