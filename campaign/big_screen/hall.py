"""What the big screen shows. It takes no reader, so an organiser's laptop shows what any visitor would see."""

import hashlib
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from battles.models import BattleResult
from campaign import journal, selectors
from campaign.dashboard.editions import edition_of
from campaign.dashboard.figures import STATUS_BADGES, TableRow
from campaign.dashboard.queries import table_of
from campaign.models import Campaign
from rules_core.campaign.fixtures.fixture import NO_GAME, OPEN, PLAYED, Fixture
from rules_core.campaign.fixtures.teams import allies_name
from rules_core.campaign.season import Season

FEW = 12  # So many fit one page in larger type.

Stage: TypeAlias = Literal["unbegun", "in-play", "done"]
Scores: TypeAlias = Mapping[str, Mapping[str, int]]  # By battle, then by side.


class Seat(NamedTuple):
    player: str
    table: int | None = None
    opponent: str = ""
    score: str = ""  # The player's own first.
    mark: str = ""  # As in "Live" or "Won".
    stage: Stage = "unbegun"


class Hall(NamedTuple):
    title: str
    mission: str
    note: str
    seats: list[Seat]
    standings: list[TableRow]  # They take the place of the seats.

    @property
    def is_small(self) -> bool:
        return len(self.seats or self.standings) <= FEW


def scores_in_play(campaign: Campaign) -> Scores:
    """The workers score a battle from its log as anyone may see it, so no secret objective is in these."""
    in_play = BattleResult.objects.filter(battle__campaign_id=campaign.pk, ended=False).order_by("pk")
    return {str(battle): score for battle, score in in_play.values_list("pk", "score")}


def edition_with(campaign: Campaign, scores: Scores) -> str:
    shown = (edition_of(campaign), campaign.stream.head, campaign.name, scores)
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def hall_of(campaign: Campaign, scores: Scores) -> Hall:
    season = journal.read_season(campaign)
    schedule, rounds = season.schedule, season.settings.rounds
    games = [each for each in schedule.in_round(schedule.round) if each.status not in NO_GAME]
    fought = [each for each in games if each.status != "bye"]
    unfinished = sum(each.status in OPEN for each in fought)
    title = f"Round {schedule.round}" + (f" of {rounds}" if rounds and rounds >= schedule.round else "")
    if (schedule.finished or not unfinished) and not season.settings.hide_ladder:
        table = table_of(campaign)
        if any(row.played or row.forfeits_won for row in table):
            title = "Final standings" if schedule.finished else title
            return Hall(title, "", "" if schedule.finished else "Standings", [], table)
    fixed = season.missions.get(schedule.round)
    note = f"{len(fought) - unfinished} of {len(fought)} finished" if fought else "Not paired yet"
    seats = sorted(_seats(season, games, selectors.names_in(campaign), scores), key=_alphabetical)
    return Hall(title, fixed.mission.name if fixed else "", note, seats, [])


def _seats(season: Season, games: list[Fixture], names: Mapping[int, str], scores: Scores) -> Iterator[Seat]:
    for game in games:
        points = _points(game, scores)
        for team, members in enumerate(game.teams):
            rivals = [names[member] for member in game.teams[1 - team]]
            score = f"{points[team]}–{points[1 - team]}" if points and rivals else ""
            for member in members:
                yield Seat(names[member], game.table, allies_name(rivals), score, _mark(game, team), _stage(game))
    seated = {member for game in games for member in game.members}
    for member in sorted(set(season.members.active()) - seated - season.no_shows()):
        yield Seat(names[member], mark="No game" if games else "")


def _points(game: Fixture, scores: Scores) -> tuple[int, int] | None:
    if game.status in OPEN and game.engaged and (score := scores.get(game.engaged.battle)):
        first, second = game.engaged.sides
        return score[first], score[second]
    return game.scores


def _stage(game: Fixture) -> Stage:
    return "done" if game.status not in OPEN else "in-play" if game.engaged else "unbegun"


def _mark(game: Fixture, team: int) -> str:
    if game.status in (*PLAYED, "forfeit") and game.status != "disputed":
        return "Won" if game.winner == team else "Drew" if game.winner is None and game.status in PLAYED else "Lost"
    if game.status in ("unplayed", "unreported"):
        return "Live" if game.engaged else ""
    return STATUS_BADGES[game.status][0]


def _alphabetical(seat: Seat) -> str:
    """Émile is found among the Es."""
    return "".join(
        each for each in unicodedata.normalize("NFKD", seat.player) if not unicodedata.combining(each)
    ).casefold()
