"""Adds a campaign's games up by group and by mission. Every rate and mean stands beside its number of games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from msgspec import Struct

from rules_core.campaign.statistics.games import Game
from rules_core.force_groups import Grouping

ENOUGH_GAMES = 5
Seat = tuple[Game, int]  # A game, and one of its teams.


class TrackRecord(Struct, kw_only=True):
    """`win_rate` is `won` over `games`. It is `thin` on fewer than 5."""

    games: int
    won: int
    drawn: int
    lost: int
    win_rate: float
    mean_vp_for: float
    mean_vp_against: float
    thin: bool


class GroupFigures(Struct, kw_only=True):
    """`games` includes `mirrors`, in which both sides had this group. `record` is of the others.

    It is null if there are none, or if it is `withheld`: it would be one player's, and the ladder is hidden.
    """

    name: str
    players: int
    games: int
    mirrors: int
    record: TrackRecord | None
    withheld: bool


class GroupingFigures(Struct, kw_only=True):
    """`sides_in_none` counts the sides that had a list, and none of these groups."""

    key: str
    label: str
    groups: list[GroupFigures]
    sides_in_none: int


class MissionFigures(Struct, kw_only=True):
    """`red` and `blue` are null unless the mission scores them differently."""

    name: str
    games: int
    draws: int
    mean_higher_score: float
    mean_lower_score: float
    mean_margin: float
    thin: bool
    red: TrackRecord | None
    blue: TrackRecord | None


class Statistics(Struct, kw_only=True):
    """Of the `games`, `lacking_a_list` had a player with none. That includes those `lacking_every_list`."""

    games: int
    lacking_a_list: int
    lacking_every_list: int
    lacking_a_mission: int
    lists_sealed: bool  # If so, this reader is given no groupings.
    groupings: list[GroupingFigures]
    missions: list[MissionFigures]


def statistics_of(
    games: Sequence[Game], groupings: Iterable[Grouping], *, ladder_hidden: bool, lists_sealed: bool
) -> Statistics:
    """The most played come first. An order by win rate would put the luckiest single game on top."""
    by_mission = defaultdict[str, list[Game]](list)
    for game in games:
        if game.mission:
            by_mission[game.mission].append(game)
    return Statistics(
        games=len(games),
        lacking_a_list=sum(len(game.lists) < sum(map(len, game.teams)) for game in games),
        lacking_every_list=sum(not game.lists for game in games),
        lacking_a_mission=sum(not game.mission for game in games),
        lists_sealed=lists_sealed,
        groupings=[] if lists_sealed else [_grouping(each, games, ladder_hidden) for each in groupings],
        missions=sorted((_mission(*each) for each in by_mission.items()), key=_most_played),
    )


def _most_played(line: GroupFigures | MissionFigures) -> tuple[int, str]:
    return -line.games, line.name


def _grouping(grouping: Grouping, games: Iterable[Game], ladder_hidden: bool) -> GroupingFigures:
    players, seats = defaultdict[str, set[int]](set), defaultdict[str, list[Seat]](list)
    mirrors, sides_in_none = defaultdict[str, int](int), 0
    for game in games:
        first, second = fielded = set[str](), set[str]()
        for team, names in zip(game.teams, fielded, strict=True):
            for member in team:
                for key, name in game.lists.get(member, ()):
                    if key == grouping.key:
                        names.add(name)
                        players[name].add(member)
            sides_in_none += not names and any(member in game.lists for member in team)
        for name in first & second:
            mirrors[name] += 1
        for name in first ^ second:
            seats[name].append((game, int(name in second)))

    def figures(name: str) -> GroupFigures:
        withheld = ladder_hidden and len(players[name]) == 1
        return GroupFigures(
            name=name,
            players=len(players[name]),
            games=len(seats[name]) + mirrors[name],
            mirrors=mirrors[name],
            record=None if withheld else _record(seats[name]),
            withheld=withheld,
        )

    groups = sorted(map(figures, players), key=_most_played)
    return GroupingFigures(key=grouping.key, label=grouping.label, groups=groups, sides_in_none=sides_in_none)


def _mission(name: str, games: Sequence[Game]) -> MissionFigures:
    reds = [(game, game.red) for game in games if game.red is not None]
    return MissionFigures(
        name=name,
        games=len(games),
        draws=sum(game.winner is None for game in games),
        mean_higher_score=_mean(max(game.scores) for game in games),
        mean_lower_score=_mean(min(game.scores) for game in games),
        mean_margin=_mean(max(game.scores) - min(game.scores) for game in games),
        thin=len(games) < ENOUGH_GAMES,
        red=_record(reds),
        blue=_record([(game, 1 - red) for game, red in reds]),
    )


def _record(seats: Sequence[Seat]) -> TrackRecord | None:
    if not seats:
        return None
    won, drawn = sum(game.winner == team for game, team in seats), sum(game.winner is None for game, _ in seats)
    return TrackRecord(
        games=len(seats),
        won=won,
        drawn=drawn,
        lost=len(seats) - won - drawn,
        win_rate=round(won / len(seats), 4),
        mean_vp_for=_mean(game.scores[team] for game, team in seats),
        mean_vp_against=_mean(game.scores[1 - team] for game, team in seats),
        thin=len(seats) < ENOUGH_GAMES,
    )


def _mean(values: Iterable[int]) -> float:
    return round(fmean(values), 2)
