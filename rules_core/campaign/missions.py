"""The mission that an organiser sets or rolls for a round. The event keeps a copy of the card."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from rules_core.campaign.events import Event, OrganiserEvent, Round, Story
from rules_core.campaign.fixtures.events import Teams
from rules_core.campaign.fixtures.schedule import Schedule
from rules_core.campaign.members.players import Members
from rules_core.campaign.settings import Settings, SideName
from rules_core.missions.card import Mission, Name
from rules_core.names import listed
from rules_core.refusal import Refusal

MOST_TO_ROLL_AMONG = 200


class MissionChosen(OrganiserEvent, frozen=True, tag="mission-chosen"):
    """Holds for the round's battles that have yet to begin. With a null `mission`, their players choose.

    `red` is the campaign's side that takes red's part. Otherwise a pairing's first team does.
    """

    round: Round
    mission: Mission | None
    red: SideName | None = None

    def words(self, story: Story) -> str:
        if self.mission is None:
            return f"The mission for round {self.round} was left to the players."
        return f"The mission for round {self.round} was set: {self.mission.name}{_with_red(self.red)}."


class MissionRolled(Event, frozen=True, tag="mission-rolled"):
    """Only the site logs it, so that History can tell a roll from a choice."""

    CANNOT_UNDO = ""
    round: Round
    mission: Mission
    among: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_TO_ROLL_AMONG)]
    red: SideName | None = None

    def words(self, story: Story) -> str:
        others = listed(name for name in self.among if name != self.mission.name)
        odds = f"It might have been {others}." if others else "No other was left to roll."
        return f"The mission for round {self.round} was rolled: {self.mission.name}{_with_red(self.red)}. {odds}"


def _with_red(side: str | None) -> str:
    return f", with {side} as red" if side else ""


class RoundMission(Struct, frozen=True, kw_only=True):
    """`event` is the number of the event that set it. `red` is a side of the campaign."""

    round: int
    event: int
    mission: Mission
    rolled: bool
    red: str | None

    def red_team(self, teams: Teams, members: Members) -> int:
        """The team of the side that the organiser named. Where both are or neither is, the first."""
        first, second = (any(members[each].side == self.red for each in team) for team in teams)
        return int(second and not first)

    @property
    def who_is_red(self) -> str:
        """Empty where both sides have the same objectives, and the organiser named no side."""
        if self.red:
            return f"Red: {self.red}, or else whoever is named first."
        return "Whoever is named first plays red." if self.mission.has_parts else ""


def missions_after(
    missions: Mapping[int, RoundMission], number: int, event: MissionChosen | MissionRolled
) -> dict[int, RoundMission]:
    others = {at: each for at, each in missions.items() if at != event.round}
    if event.mission is None:
        return others
    rolled = isinstance(event, MissionRolled)
    latest = RoundMission(round=event.round, event=number, mission=event.mission, rolled=rolled, red=event.red)
    return others | {event.round: latest}


def check_round_mission(event: MissionChosen | MissionRolled, settings: Settings, schedule: Schedule) -> None:
    if schedule.finished:
        raise Refusal("finished", "The campaign is over. An organiser can reopen it.")
    if event.mission and settings.rounds and event.round > max(settings.rounds, schedule.round + 1):
        raise Refusal("bad_round", f"The campaign ends with round {settings.rounds}. Add rounds in its settings first.")
    if event.red and event.red not in settings.sides:
        cure = f"Use {listed(settings.sides)}." if settings.sides else "It has none, so leave “red” out."
        raise Refusal("unknown_side", f"The campaign has no side “{event.red}”. {cure}")


def least_played(cards: Sequence[Mission], missions: Mapping[int, RoundMission]) -> list[Mission]:
    """Those that the fewest rounds have. A round's own counts too, so rolling again gives another where it can."""
    played = Counter(each.mission.key for each in missions.values())
    fewest = min(played[card.key] for card in cards)
    return [card for card in cards if played[card.key] == fewest]


KINDS = (MissionChosen, MissionRolled)
