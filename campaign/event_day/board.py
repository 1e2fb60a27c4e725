"""What an organiser sees of the day: who is here, which results are out, and the one thing to do next."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from campaign.dashboard.figures import STATUS_BADGES
from campaign.event_day.forms import ScoresForm
from campaign.models import Campaign
from rules_core.campaign.fixtures.fixture import OPEN, Fixture
from rules_core.campaign.fixtures.wording import Names, outcome_of, team_names
from rules_core.campaign.forces.checks import checked_list
from rules_core.campaign.season import Season

DayStep: TypeAlias = Literal["check-in", "pair", "results", "next", "finish", "prizes"]
STILL_OUT = (*OPEN, "disputed")
LIST_TROUBLES = {"missing": "No list", "faulty": "List has faults", "good": ""}


class Arrival(NamedTuple):
    member: int
    name: str
    list_trouble: str  # Empty if their list is in and sound.


class TableLine(NamedTuple):
    fixture: Fixture
    teams: list[str]
    outcome: str
    badge: tuple[str, str]
    refused: ScoresForm | None  # What was typed for it and could not be saved.


def next_step(season: Season) -> DayStep:
    schedule = season.schedule
    games = schedule.games_in(schedule.round)
    if schedule.finished:
        return "prizes"
    if not games:
        return "pair" if len(season.members.present_in(schedule.round)) > 1 else "check-in"
    if any(game.status in STILL_OUT for game in games):
        return "results"
    return "finish" if schedule.round >= (season.settings.rounds or schedule.round + 1) else "next"


def waiting_in(season: Season) -> list[int]:
    """Those who are here, and have neither a game nor the bye in the open round."""
    paired = season.schedule.paired_in(season.schedule.round)
    return [member for member in season.members.present_in(season.schedule.round) if member not in paired]


def arrivals(campaign: Campaign, season: Season, names: Names, members: Iterable[int]) -> list[Arrival]:
    checked = ((member, checked_list(season, campaign.game.forces, member)) for member in by_name(members, names))
    return [Arrival(member, names[member], LIST_TROUBLES[found.verdict]) for member, found in checked]


def by_name(members: Iterable[int], names: Names) -> list[int]:
    return sorted(members, key=lambda member: names[member].casefold())


def table_lines(games: Iterable[Fixture], names: Names, refused: Mapping[int, ScoresForm]) -> list[TableLine]:
    """By round and table, with byes last."""
    ordered = sorted(games, key=lambda game: (game.round, not game.teams[1], game.table or 0, game.id))
    return [
        TableLine(
            game,
            team_names(game, names),
            outcome_of(game, names) if game.scores or game.winner is not None else "",
            STATUS_BADGES[game.status],
            refused.get(game.id),
        )
        for game in ordered
    ]
