"""What a repair or a replacement costs, and what a game pays.

These are the defaults, and each campaign's organiser can change them. No source gives official amounts, so all are
house values. A stored `economy-set` event holds every amount, so a new default reaches only new settings.
"""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from rules_core.campaign.territories.map import HOUSE_MAP, MOST_TERRITORIES, TerritoryName

Price: TypeAlias = Annotated[int, Meta(ge=0, le=99_999)]


Percent: TypeAlias = Annotated[int, Meta(ge=0, le=200)]


class Economy(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    damage: bool = False  # Damage is carried between battles. Without the armoury, repairs are free.
    armoury: bool = False
    territories: bool = False
    catch_up: bool = False
    # A rise in the points limit is paid into every armoury. Settings sent without it have it on: null stays only in
    # those that release 1.0.0 stored, which paid nothing.
    limit_rises: bool | None = None

    opening: Price = 200
    per_battle: Price = 100  # For a bye or an opponent's forfeit too.
    per_win: Price = 75
    per_draw: Price = 25
    per_territory: Price = 20  # As each round opens.
    per_round_missed: Price = 100  # To a late joiner.
    per_win_behind: Price = 50  # The catch-up grant.
    structure: Price = 5  # To repair one point of Structure.
    critical: Price = 20  # To repair one level of critical damage.
    salvage: Percent = 20  # The share of a lost Titan's points that its owner gets back.
    replacement: Percent = 60  # The share of its points that a new one costs.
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
