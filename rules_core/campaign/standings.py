"""The league table, for a campaign or a spreadsheet of results."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from itertools import groupby
from typing import Generic, TypeAlias, TypeVar

from msgspec import Struct

from rules_core.campaign.fixtures.fixture import PLAYED, Fixture, Status
from rules_core.campaign.fixtures.teams import is_large
from rules_core.campaign.settings import Scoring, TieBreak
from rules_core.names import name_key

Player = TypeVar("Player")
Merit: TypeAlias = int | Fraction


class LeagueGame(Struct, Generic[Player], frozen=True):
    """Some games are not won on victory points, so the winning team is given too."""

    teams: tuple[tuple[Player, ...], tuple[Player, ...]]
    scores: tuple[int, int] | None
    winner: int | None
    status: Status = "confirmed"
    unscored: frozenset[Player] = frozenset()  # They played it for experience alone, so their line leaves it out.


def league_game(fixture: Fixture) -> LeagueGame[int]:
    return LeagueGame(fixture.teams, fixture.scores, fixture.winner, fixture.status, fixture.unscored)


def sides_game(fixture: Fixture) -> LeagueGame[str]:
    """The fixture as a game between two sides. It counts for a side if it does for one of that side's players."""
    first, second = fixture.sides
    teams = zip(fixture.sides, fixture.teams, strict=True)
    unscored = frozenset(side for side, team in teams if fixture.unscored.issuperset(team))
    return LeagueGame(((first,), (second,)), fixture.scores, fixture.winner, fixture.status, unscored)


class Tally(Struct, kw_only=True):
    """Only games that were fought count as played, won, drawn or lost."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: int = 0
    vp_for: int = 0
    vp_against: int = 0
    byes: int = 0
    forfeits_won: int = 0
    forfeits_lost: int = 0
    void: int = 0
    unplayed: int = 0
    unreported: int = 0
    adjustment: int = 0
    provisional: int = 0  # Of the games played, those that both teams have yet to agree on.


class Place(Struct, Generic[Player], frozen=True):
    rank: int
    player: Player
    tally: Tally


def standings(
    names: Mapping[Player, str],
    games: Iterable[LeagueGame[Player]],
    scoring: Scoring | None = None,
    adjustments: Mapping[Player, int] | None = None,
    tributes: Iterable[tuple[Player, int]] = (),
) -> list[Place[Player]]:
    """Best first. Players whom nothing separates share a rank (1, 1, 3) and are listed by name."""
    table = LeagueTable(names, scoring or Scoring())
    for game in games:
        table.count(game)
    for player, points in (adjustments or {}).items():
        table.adjust(player, points)
    for player, points in tributes:
        table.pay_tribute(player, points)
    return table.places(names)


class LeagueTable(Generic[Player]):
    """Counts games one by one, and can be read between any two."""

    def __init__(self, names: Mapping[Player, str], scoring: Scoring) -> None:
        self.scoring = scoring
        self.notes_rivals = not {"head-to-head", "schedule"}.isdisjoint(scoring.tie_breaks)
        self.alphabet = {player: (name_key(name), name) for player, name in names.items()}
        self.tallies = {player: Tally() for player in names}
        self.opponents: dict[Player, Counter[Player]] = {player: Counter() for player in self.tallies}
        self.taken: Counter[tuple[Player, Player]] = Counter()  # League points that one took off another.

    def places(self, players: Iterable[Player]) -> list[Place[Player]]:
        groups = [sorted(players, key=self.alphabet.__getitem__)]
        for measure in (None, *self.scoring.tie_breaks):
            groups = [level for group in groups for level in self._split(group, measure)]
        places: list[Place[Player]] = []
        for group in groups:
            rank = len(places) + 1
            places += [Place(rank, player, copy(self.tallies[player])) for player in group]
        return places

    def adjust(self, player: Player, points: int) -> None:
        self.tallies[player].points += points
        self.tallies[player].adjustment += points

    def pay_tribute(self, player: Player, points: int) -> None:
        """Points for holding a territory."""
        self.tallies[player].points += points

    def count(self, game: LeagueGame[Player]) -> None:
        for index, team in enumerate(game.teams):
            for player in team:
                if player in game.unscored:
                    continue
                points = self._tally(self.tallies[player], game, index)
                self.tallies[player].points += points
                if self.notes_rivals and game.status in PLAYED and not is_large(game.teams):
                    for opponent in game.teams[1 - index]:
                        self.opponents[player][opponent] += 1
                        self.taken[player, opponent] += points

    def _tally(self, tally: Tally, game: LeagueGame[Player], team: int) -> int:
        """Counts the game for a player of this team, and gives the league points that it is worth."""
        scoring, won = self.scoring, game.winner == team
        if game.status in PLAYED and game.scores:
            tally.played += 1
            tally.provisional += game.status != "confirmed"
            tally.vp_for += game.scores[team]
            tally.vp_against += game.scores[1 - team]
            tally.won += won
            tally.drawn += game.winner is None
            tally.lost += game.winner == 1 - team
            bonus = scoring.win if won else scoring.draw if game.winner is None else scoring.loss
            return bonus + scoring.per_vp * game.scores[team]
        tally.byes += game.status == "bye" and won
        tally.forfeits_won += game.status == "forfeit" and won
        tally.forfeits_lost += game.status == "forfeit" and not won
        tally.void += game.status == "void"
        tally.unplayed += game.status in ("unplayed", "postponed")
        tally.unreported += game.status == "unreported"
        if not won:
            return 0
        tally.vp_for += scoring.walkover_vp
        return (scoring.bye if game.status == "bye" else scoring.win) + scoring.per_vp * scoring.walkover_vp

    def _split(self, group: list[Player], measure: TieBreak | None) -> list[list[Player]]:
        if len(group) == 1:
            return [group]
        merit = self._merit(measure, group)
        return [list(level) for _, level in groupby(sorted(group, key=merit, reverse=True), key=merit)]

    def _merit(self, measure: TieBreak | None, level: Sequence[Player]) -> Callable[[Player], Merit]:
        """The sort key for players who are `level` so far. With no `measure`, it is their league points."""
        tallies = self.tallies
        match measure:
            case "vp-difference":
                return lambda player: tallies[player].vp_for - tallies[player].vp_against
            case "vp-scored":
                return lambda player: tallies[player].vp_for
            case "head-to-head":
                return lambda player: sum(self.taken[player, rival] for rival in level)
            case "schedule":
                return self._schedule
        return lambda player: tallies[player].points

    def _schedule(self, player: Player) -> Fraction:
        """The mean points of the opponents fought, so that a bye does not count against a player."""
        opponents = self.opponents[player]
        points = sum(self.tallies[opponent].points * games for opponent, games in opponents.items())
        return Fraction(points, opponents.total() or 1)
