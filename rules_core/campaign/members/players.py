"""Each member's state in a season, and what the members' events do to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules_core.campaign.events import Event, MemberEvent
from rules_core.campaign.members.events import (
    Away,
    ForceEntered,
    Joined,
    PointsAdjusted,
    Present,
    Returned,
    SideTaken,
    Withdrew,
)
from rules_core.campaign.settings import Settings
from rules_core.documents import Json
from rules_core.names import listed
from rules_core.refusal import Refusal

MOST_PLAYERS = 1000


def check_room(present: int, *, joining: int) -> None:
    """For new places only. A campaign that is already larger plays on, and can be carried to another site or season."""
    if joining and present + joining > MOST_PLAYERS:
        cause = f"A campaign takes up to {MOST_PLAYERS:,} players, counting those who withdrew, and has {present:,}."
        raise Refusal("campaign_full", f"{cause} An organiser can hand over a place, or start a second campaign.")


@dataclass
class Player:
    joined_in: int  # A round.
    active: bool = True
    checked_in: bool = False
    away: frozenset[int] = frozenset()  # Rounds.
    side: str = ""
    club: str = ""  # As it was typed.
    table: int | None = None  # Fixed for all their games.
    force: Json | None = None
    adjustments: list[PointsAdjusted] = field(default_factory=list)


class Members(dict[int, Player]):
    """By number, in the order of joining."""

    must_check_in = False

    def copy(self) -> "Members":
        twin = Members({number: replace(each, adjustments=list(each.adjustments)) for number, each in self.items()})
        twin.must_check_in = self.must_check_in
        return twin

    def active(self) -> list[int]:
        return [number for number, player in self.items() if player.active]

    def present_in(self, round_number: int) -> list[int]:
        """Those who can be paired in that round."""
        missing = set(self.yet_to_check_in())
        return [number for number in self.active() if number not in missing and round_number not in self[number].away]

    def yet_to_check_in(self) -> list[int]:
        return [number for number in self.active() if not self[number].checked_in] if self.must_check_in else []

    def away_in(self, round_number: int, *teams: Iterable[int]) -> list[int]:
        return [number for team in teams for number in team if round_number in self.named(number).away]

    def named(self, number: int) -> Player:
        if number not in self:
            raise Refusal("unknown_member", f"This campaign has no member {number}. Use a member’s “number”.")
        return self[number]

    def check(self, event: Event, settings: Settings) -> None:
        if isinstance(event, MemberEvent | PointsAdjusted):
            self.named(event.member)
        if isinstance(event, SideTaken) and event.side not in ("", *settings.sides):
            cure = f"Choose {listed(settings.sides)}" if settings.sides else "An organiser can add sides"
            raise Refusal("unknown_side", f"This campaign has no side “{event.side}”. {cure}.")

    def apply(self, event: Event, round_number: int) -> None:
        match event:
            case Joined(member):
                self[member] = Player(joined_in=round_number, active=event.playing)
            case ForceEntered(member, force):
                self[member].force = force
            case SideTaken(member, side):
                self[member].side = side
            case Withdrew(member) | Returned(member):
                self[member].active = isinstance(event, Returned)
            case Away(member):
                self[member].away |= {event.round}
            case Present(member):
                self[member].away -= {event.round}
            case PointsAdjusted(member):
                self[member].adjustments.append(event)
