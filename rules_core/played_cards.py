"""A card that a side has played, such as a stratagem, with the boons that it gives for as long as it lasts."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from rules_core.boons import Boon


class Grant(Struct, frozen=True, omit_defaults=True):
    units: tuple[str, ...]
    boons: tuple[Boon, ...]
    pooled: bool = False  # A use by one of its units is a use by them all.
    in_place_of: tuple[str, ...] = ()  # The names of their own rules that are set aside meanwhile.


class PlayedCard(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int  # The number of the entry that played it.
    side: str  # Empty for one that the mission puts in play, whose id is negative.
    name: str
    text: str = ""
    round: int
    targets: tuple[str, ...] = ()
    weapon: str | None = None  # Of its target, if it picked one.
    used_by: str | None = None  # The unit whose own ability it is. None for a card from the hand.
    grants: tuple[Grant, ...] = ()
    until: tuple[int, str] | None = None  # Its last round and phase.
    once: bool = False  # The first use of any of its boons, by any unit, ends it.
    at_once: bool = False  # The attacks and moves that it grants come before play goes on.
    # One that is kept failed, and is back in the hand. One that the other side stopped never comes back.
    status: Literal["live", "over", "kept", "stopped"] = "live"

    @property
    def holders(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit for grant in self.grants for unit in grant.units))

    def sharing_with(self, unit_id: str) -> tuple[str, ...]:
        """The units whose uses are pooled with this one's."""
        return next((grant.units for grant in self.grants if grant.pooled and unit_id in grant.units), ())

    def sets_aside(self, unit_id: str) -> tuple[str, ...]:
        return tuple(name for grant in self.grants if unit_id in grant.units for name in grant.in_place_of)

    def boons_of(self, unit_id: str) -> tuple["GrantedBoon", ...]:
        given = (boon for grant in self.grants if unit_id in grant.units for boon in grant.boons)
        return tuple(GrantedBoon(**asdict(boon), card=self.id) for boon in given)


class GrantedBoon(Boon, frozen=True, kw_only=True):
    """As a unit holds it, among those of its own card."""

    card: int


def spent_mark(card_id: int) -> str:
    """On a unit: how often it has used that card's boons."""
    return f"spent {card_id}"
