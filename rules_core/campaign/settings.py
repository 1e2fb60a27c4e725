"""An organiser's choices of rounds, scoring and objectives. No book gives these, so each default is a house value."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from rules_core.campaign.events import Amount, OrganiserEvent, Round, Story
from rules_core.missions.objectives import MAX_OBJECTIVES, CampaignObjective

TieBreak: TypeAlias = Literal["vp-difference", "vp-scored", "head-to-head", "schedule"]
TIE_BREAKS: dict[TieBreak, str] = {
    "vp-difference": "VP difference",
    "vp-scored": "VP scored",
    "head-to-head": "head to head",
    "schedule": "strength of schedule",
}
MOST_TABLES = 500
Table: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_TABLES)]
LONGEST_ROUND = 1440  # In minutes.
Limit: TypeAlias = Annotated[int, Meta(ge=1, le=99_999)]
SideName: TypeAlias = Annotated[str, Meta(min_length=1, max_length=40)]


class Scoring(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    win: Amount = 3
    draw: Amount = 1
    loss: Amount = 0
    bye: Amount = 3
    per_vp: Amount = 0  # For each victory point scored, on top of the points above.
    walkover_vp: Amount = 0  # Victory points for a bye, or for an opponent's forfeit.
    tie_breaks: tuple[TieBreak, ...] = ("vp-difference", "vp-scored")


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rounds: Round | None = None
    limits: tuple[Limit, ...] = ()  # Points for round 1, 2...; the last holds for later rounds.
    floor: Limit | None = None  # The fewest points that a list should have.
    sealed_lists: bool = False  # Until a `lists-shown` event, players see only their own lists and battles.
    pairing: Literal["swiss", "round-robin", "challenges"] = "swiss"
    tables: Table | None = None  # How many there are. Each game then has one.
    clubs_apart: bool = False  # Players of one club do not meet in round 1, if that can be helped.
    challenges: bool = True  # Members may start battles that nobody paired.
    # Only a player's first so many challenges of a round give league and armoury points. Null for all.
    challenges_a_round: Annotated[int, Meta(ge=0, le=999)] | None = None
    sides: Annotated[tuple[SideName, ...], Meta(max_length=8)] = ()
    war: bool = False  # A side wins the campaign, and not a player.
    hide_ladder: bool = False  # Only organisers see the players ranked.
    scoring: Scoring = Scoring()
    veterans: Literal["welcome", "fresh"] = "welcome"  # Whether crews bring their careers, or all start at 0.
    round_minutes: Annotated[int, Meta(ge=1, le=LONGEST_ROUND)] | None = None  # Null for no round clock.
    crews_progress: bool = True  # If not, games give crews no experience and no fates, so there is no paperwork.
    check_in: bool = False  # Only players who have checked in are paired.
    one_day: bool = False  # It is called an event, and the organiser's Round page pairs and scores with no previews.

    @property
    def at_war(self) -> bool:
        return self.war and len(self.sides) > 1

    @property
    def noun(self) -> str:
        return "event" if self.one_day else "campaign"

    def limit_in(self, round_number: int) -> int | None:
        return self.limits[min(round_number, len(self.limits)) - 1] if self.limits else None


def renamed_sides(before: tuple[str, ...], after: tuple[str, ...]) -> dict[str, str]:
    """New names by old. A new name in the place of one that has gone is the same side."""
    gone, come = [side for side in before if side not in after], [side for side in after if side not in before]
    return dict(zip(gone, come, strict=False))


class Configured(OrganiserEvent, frozen=True, tag="configured"):
    """The latest settings hold for the whole campaign, past rounds included."""

    VERSION = 2
    settings: Settings

    def words(self, story: Story) -> str:
        return "The settings were changed."


class ObjectivesSet(OrganiserEvent, frozen=True, tag="objectives-set"):
    """Replaces the list, for battles started from now on."""

    objectives: Annotated[tuple[CampaignObjective, ...], Meta(max_length=MAX_OBJECTIVES)]

    def words(self, story: Story) -> str:
        return "The objectives were set for battles from now on."


KINDS = (Configured, ObjectivesSet)
