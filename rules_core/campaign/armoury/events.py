"""What an organiser sets, and what members say, about damage, the armoury and territories.

No source gives the official amounts, so every default here is a house value.
"""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from rules_core.campaign.events import Amount, Event, MemberEvent, OrganiserEvent

Price: TypeAlias = Annotated[int, Meta(ge=0, le=99_999)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=200)]
Damage: TypeAlias = dict[str, Annotated[int, Meta(ge=0, le=999)]]  # By track.

MOST_TERRITORIES = 48
TERRITORY_LENGTH = 24
TerritoryName: TypeAlias = Annotated[str, Meta(min_length=1, max_length=TERRITORY_LENGTH)]
HOUSE_MAP = (
    "Cinder Flats",
    "North Spire",
    "Slag Delta",
    "Old Foundry",
    "Glass Desert",
    "Star Port",
    "Salt Mines",
    "Iron Bridge",
    "Sump Lakes",
    "South Gate",
)


class Economy(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    damage: bool = False  # Damage is carried between battles. Without the armoury, repairs are free.
    armoury: bool = False
    territories: bool = False
    catch_up: bool = False

    opening: Price = 200
    per_battle: Price = 100  # For a bye or an opponent's forfeit too.
    per_win: Price = 75
    per_draw: Price = 25
    per_territory: Price = 20  # As each round opens.
    per_round_missed: Price = 100  # To a late joiner.
    per_win_behind: Price = 50  # The catch-up grant.
    structure: Price = 5
    critical: Price = 20
    salvage: Percent = 20  # Of a lost Titan's points, as is the next.
    replacement: Percent = 60
    map: Annotated[tuple[TerritoryName, ...], Meta(max_length=MOST_TERRITORIES)] = HOUSE_MAP

    def repair_price(self, damage: Mapping[str, int]) -> int:
        return sum(
            amount * (self.critical if track.endswith("critical") else self.structure)
            for track, amount in damage.items()
        )

    def salvage_from(self, points: int) -> int:
        return points * self.salvage // 100

    def replacement_price(self, points: int) -> int:
        return points * self.replacement // 100


class EconomySet(OrganiserEvent, frozen=True, tag="economy-set"):
    """Holds from here on, so a new price never reaches an old purchase. Only the opening balance is restated.

    `renamed` gives territories' new names by their old ones. Left out, the site works it out from the two maps.
    """

    economy: Economy
    renamed: Annotated[dict[TerritoryName, TerritoryName], Meta(max_length=MOST_TERRITORIES)] | None = None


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


class Survivor(Struct, frozen=True):
    name: str
    damage: Damage


class DamageNoted(Event, frozen=True, tag="damage-noted"):
    """The damage with which a member's units left a game, by unit. A later note on the same game replaces it."""

    member: int
    fixture: int
    units: dict[str, Survivor]


class OverspendKept(OrganiserEvent, frozen=True, tag="overspend-kept"):
    """Lets a purchase stand, by its event's number, though a correction has left it unaffordable."""

    event: int
