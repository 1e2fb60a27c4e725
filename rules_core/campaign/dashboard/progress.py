"""How a campaign has gone: its table after each round, and its sides' totals."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec import Struct

from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.members.events import PointsAdjusted
from rules_core.campaign.season import Season
from rules_core.campaign.standings import LeagueGame, LeagueTable, Place, league_game, sides_game, standings


class SideTotal(Struct, frozen=True):
    rank: int
    side: str
    players: int
    points: int
    won: int
    drawn: int
    lost: int
    vp_for: int
    vp_against: int


def tables_by_round(season: Season, names: Mapping[int, str]) -> Iterator[list[Place[int]]]:
    """`Season.standings` after round 1, 2... in one pass over the games, however many rounds there are."""
    fixtures: defaultdict[int, list[Fixture]] = defaultdict(list)
    for fixture in season.schedule.fixtures.values():
        fixtures[fixture.round].append(fixture)
    adjustments: defaultdict[int, list[PointsAdjusted]] = defaultdict(list)
    for player in season.members.values():
        for adjustment in player.adjustments:
            adjustments[adjustment.round].append(adjustment)

    table = LeagueTable({number: names[number] for number in season.members}, season.settings.scoring)
    listed, tributes = set[int](), season.tributes()
    expected = set(season.members.active()) - season.no_shows()
    for last in range(1, season.schedule.round + 1):
        listed.update(number for number in expected if season.members[number].joined_in <= last)
        for fixture in fixtures[last]:
            listed.update(fixture.members)
            table.count(league_game(fixture))
        for adjustment in adjustments[last]:
            table.adjust(adjustment.member, adjustment.points)
        for tribute in tributes:
            if tribute.member and tribute.round == last:
                table.pay_tribute(tribute.member, tribute.points)
        yield table.places(sorted(listed))


def games_between_sides(season: Season) -> Iterator[tuple[int, LeagueGame[str]]]:
    """Each with its round. A game counts once, for the side that each team was on when it fought.

    Byes and games within a side count for nothing, or the larger side would win by its size.
    """
    sides = set(season.settings.sides)
    for fixture in season.schedule.fixtures.values():
        if fixture.status != "bye" and len(sides.intersection(fixture.sides)) == 2:
            yield fixture.round, sides_game(fixture)


def side_totals(season: Season) -> list[SideTotal]:
    """Best first, by league points alone. `war.tide` has a war's score."""
    if not (sides := season.settings.sides):
        return []
    games = (game for _, game in games_between_sides(season))
    totals = []
    for place in standings({side: side for side in sides}, games, season.settings.scoring):
        side, tally = place.player, place.tally
        players = sum(player.active and player.side == side for player in season.members.values())
        record = tally.points, tally.won, tally.drawn, tally.lost, tally.vp_for, tally.vp_against
        totals.append(SideTotal(place.rank, side, players, *record))
    return totals
